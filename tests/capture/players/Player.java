import java.util.Scanner;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.SearchContext;
import org.openqa.selenium.WebDriver;

/** Searches as it is told, with Selenium. See ../player.py. */
public final class Player {
  public static void main(String[] args) throws Exception {
    WebDriver driver = null;
    Scanner lines = new Scanner(System.in, "UTF-8");
    while (lines.hasNextLine()) {
      String[] words = lines.nextLine().split(" ");
      if (words[0].equals("start")) {
        driver = OrdersTest.startDriver();
        System.out.println("started");
      } else {
        System.out.println(search(driver, words) ? "found" : "missing");
      }
    }
    System.exit(0);
  }

  private static boolean search(SearchContext start, String[] words) {
    try {
      for (int i = 1; i < words.length; i++) {
        By by = By.xpath("//*[@AutomationId='" + words[i] + "']");
        if (words[0].equals("all") && i == words.length - 1) {
          return !start.findElements(by).isEmpty();
        }
        start = start.findElement(by);
      }
      return true;
    } catch (NoSuchElementException error) {
      return false;
    }
  }
}
