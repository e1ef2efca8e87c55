package ledger.web;

public class PortalPage {
    @FindBy(name = "Zqcanary user") WebElement user;
    @FindBy(css = ".menu") WebElement menu;
}
