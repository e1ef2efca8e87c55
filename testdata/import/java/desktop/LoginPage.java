package ledger.desktop;

import static ledger.desktop.Locators.ROW;

public class LoginPage extends BasePage {
    @WindowsFindBy(accessibility = Locators.USER)
    private WebElement userName;

    @FindBy(xpath = "//List/ListItem") @CacheLookup
    List<WebElement> companies;

    @FindBy(xpath = "")
    WebElement unfinished;

    private final By help = By.name("Zqcanary h\u00e9lp");

    void signIn() throws Exception {
        click(Locators.SIGN_IN);
        click(row("Zqcanary first"));
        wait.until(ExpectedConditions.visibilityOfElementLocated(help));
        driver.findElementByName(System.getenv("COMPANY"));
    }

    private By row(String name) { return By.xpath(String.format(ROW, name)); }
}

abstract class BasePage {
    protected WindowsDriver<WebElement> driver;

    abstract WebElement findElementByName(String name);

    void click(By by) { driver.findElement(by).click(); }
}
