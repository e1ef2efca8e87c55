import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.CommandInfo;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.HttpMethod;
import org.openqa.selenium.support.FindBy;
import org.openqa.selenium.support.PageFactory;
import org.openqa.selenium.support.ui.FluentWait;

/** Its tests run at once, each on a thread and a driver of its own. */
public final class OrdersTest {
  public static final class SettingsPage {
    @FindBy(xpath = "//Button[@AutomationId='btnSettings']")
    WebElement open;

    @FindBy(xpath = "//Window[@AutomationId='dlgSettings']")
    WebElement dialog;

    @FindBy(xpath = "//CheckBox[@AutomationId='chkBackup']")
    WebElement backup;
  }

  static WebDriver startDriver() throws Exception {
    URI server = URI.create(System.getenv("MOCK_URL") + System.getProperty("path", ""));
    // Like Appium's driver, this one asks the server for the source. Selenium's runs a script.
    CommandInfo source = new CommandInfo("/session/:sessionId/source", HttpMethod.GET);
    WebDriver driver =
        new RemoteWebDriver(
            new HttpCommandExecutor(Collections.singletonMap("source", source), server.toURL()),
            new ImmutableCapabilities("platformName", "Windows")) {
          @Override
          public String getPageSource() {
            return (String) execute("source").getValue();
          }
        };
    UiaCapture.attach(driver);
    return driver;
  }

  static Object dialog() throws Exception {
    SettingsPage page = PageFactory.initElements(startDriver(), SettingsPage.class);
    page.open.click();
    page.backup.click();
    page.dialog.findElement(By.xpath("//Button[@Name='Ok']")).click();
    return null;
  }

  static Object explicitWait() throws Exception {
    WebDriver driver = startDriver();
    driver.findElement(By.xpath("//Button[@AutomationId='btnReport']")).click();
    return new FluentWait<>(driver)
        .withTimeout(Duration.ofSeconds(20))
        .pollingEvery(Duration.ofMillis(50))
        .ignoring(NoSuchElementException.class)
        .until(d -> d.findElement(By.xpath("//Button[@AutomationId='btnPrint']")));
  }

  static Object exit() throws Exception {
    WebDriver driver = startDriver();
    driver.findElement(By.xpath("//Button[@AutomationId='btnExit']")).click();
    driver.quit();
    return null;
  }

  public static void main(String[] args) {
    List<Callable<Object>> tests =
        Arrays.asList(
            OrdersTest::dialog, OrdersTest::dialog, OrdersTest::explicitWait, OrdersTest::exit);
    try {
      for (Future<Object> result : Executors.newCachedThreadPool().invokeAll(tests)) {
        result.get();
      }
      System.exit(0);
    } catch (Exception error) {
      error.printStackTrace();
      System.exit(1);
    }
  }
}
