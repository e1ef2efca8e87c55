// Saves the page source for uia-selector-report, from Selenium 3 or 4 and Appium's Java client.
//
// Add your own package line, and call UiaCapture.attach(driver) on each new driver. It does nothing
// unless UIA_CAPTURE_DIR names a folder. It saves when a locator first finds something, and when a
// search fails. The files hold the text that was on screen, so do not commit them.

import java.io.IOException;
import java.io.InvalidObjectException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.remote.Command;
import org.openqa.selenium.remote.CommandExecutor;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.RemoteWebElement;
import org.openqa.selenium.remote.Response;

/** Stands between a driver and its executor, which every search goes through, PageFactory's too. */
public final class UiaCapture implements CommandExecutor {
  private static final String FOLDER = System.getenv("UIA_CAPTURE_DIR");
  private static final List<String> SEARCHES =
      Arrays.asList("findElement", "findElements", "findChildElement", "findChildElements");
  // To save the screen of a locator's first success.
  private static final int MOST_ATTEMPTS = 3;
  // Tries of one locator that are closer than this are one wait.
  private static final long WAIT_GAP_MS = 2000;
  // A failing locator is not saved again for this many times what a save took.
  private static final int PAUSE_FACTOR = 3;
  private static final long SLOW_SAVE_MS = 500;
  // Keeps the file names of parallel workers apart, and unrelated to the text on screen.
  private static final String SALT = UUID.randomUUID().toString();

  private static final Map<String, Integer> attempts = new ConcurrentHashMap<>();
  private static final Map<Path, Integer> references = new HashMap<>();
  private static final AtomicBoolean hasWarned = new AtomicBoolean();

  private final WebDriver driver;
  private final CommandExecutor executor;
  // By element id. "OK" within one dialog is another locator than "OK" within the next.
  private final Map<Object, String> foundBy = new HashMap<>();
  private final Map<String, Wait> waits = new HashMap<>();
  private final Map<String, Long> pausedUntil = new HashMap<>();

  /** The latest of a run of failed searches for one locator. */
  private static final class Wait {
    final Path file;
    final long end = now();

    Wait(Path file) {
      this.file = file;
    }
  }

  private UiaCapture(WebDriver driver, CommandExecutor executor) {
    this.driver = driver;
    this.executor = executor;
  }

  /** Call it after any addCommand of Appium's, and before the driver is decorated. */
  public static void attach(WebDriver driver) {
    if (FOLDER == null || FOLDER.isEmpty()) {
      return;
    }
    try {
      CommandExecutor executor = ((RemoteWebDriver) driver).getCommandExecutor();
      if (!(executor instanceof UiaCapture)) {
        Method setter =
            RemoteWebDriver.class.getDeclaredMethod("setCommandExecutor", CommandExecutor.class);
        setter.setAccessible(true);
        setter.invoke(driver, new UiaCapture(driver, executor));
      }
    } catch (ReflectiveOperationException | RuntimeException error) {
      warn(error);
    }
  }

  @Override
  public Response execute(Command command) throws IOException {
    return SEARCHES.contains(command.getName()) ? watch(command) : executor.execute(command);
  }

  private synchronized Response watch(Command command) throws IOException {
    Map<String, ?> parameters = command.getParameters();
    Object from = parameters.get("id");
    String step = parameters.get("using") + "=" + parameters.get("value") + "\n";
    String locator = foundBy.getOrDefault(from, "") + step;
    while (true) {
      long start = now();
      Response response = executor.execute(command);
      List<Object> ids = elementIds(response == null ? null : response.getValue());
      for (Object id : ids) {
        if (!id.equals(from)) {
          foundBy.put(id, locator);
        }
      }
      if (!ids.isEmpty()) {
        onSuccess(locator, start);
        return response;
      }
      if (!onFailure(locator, start)) {
        return response;
      }
    }
  }

  /** The value is an element, a list of them, or an error. */
  private static List<Object> elementIds(Object value) {
    List<Object> ids = new ArrayList<>();
    for (Object item : value instanceof List ? (List<?>) value : Collections.singleton(value)) {
      if (item instanceof RemoteWebElement) {
        ids.add(((RemoteWebElement) item).getId());
      } else if (item instanceof Map) {
        ids.add(((Map<?, ?>) item).get("element-6066-11e4-a52e-4f735466cecf"));
        ids.add(((Map<?, ?>) item).get("ELEMENT"));
      }
    }
    ids.removeIf(id -> id == null);
    return ids;
  }

  private void onSuccess(String locator, long start) {
    if (attempts.getOrDefault(locator, 0) < MOST_ATTEMPTS) {
      attempts.merge(locator, save() == null ? 1 : MOST_ATTEMPTS, Integer::sum);
    }
    // What the wait saved was a screen that was still loading.
    release(takeWait(locator, start));
    pausedUntil.remove(locator);
    // The test has moved on, except from searches that start at this element.
    waits.keySet().removeIf(other -> !other.startsWith(locator));
  }

  /** Returns whether to search again, because a slow save may have used up the test's wait. */
  private boolean onFailure(String locator, long start) {
    Path file = takeWait(locator, start);
    long searchEnd = now();
    long saveTime = 0;
    if (searchEnd >= pausedUntil.getOrDefault(locator, searchEnd)) {
      Path newer = save();
      if (newer != null) {
        release(file);
        file = newer;
      }
      saveTime = now() - searchEnd;
      pausedUntil.put(locator, now() + PAUSE_FACTOR * saveTime);
    }
    waits.put(locator, new Wait(file));
    return saveTime > Math.max(SLOW_SAVE_MS, searchEnd - start);
  }

  /** The file of the wait that a search at {@code start} continues, or null. */
  private Path takeWait(String locator, long start) {
    Wait wait = waits.remove(locator);
    return wait != null && start - wait.end < WAIT_GAP_MS ? wait.file : null;
  }

  private Path save() {
    try {
      Path folder = Paths.get(FOLDER);
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      String source = driver.getPageSource();
      // An empty reply, or a phone's tree, would count as a failed capture.
      if (!source.contains("AutomationId=")) {
        throw new InvalidObjectException("no Windows tree");
      }
      return write(folder, source);
    } catch (IOException | RuntimeException error) {
      warn(error);
      return null;
    }
  }

  /** Equal trees share a file. */
  private static synchronized Path write(Path folder, String source) throws IOException {
    // Half a surrogate pair would be written as "?".
    String tree = source.replaceAll("\\p{Cs}", "\uFFFD");
    UUID name = UUID.nameUUIDFromBytes((SALT + tree).getBytes(StandardCharsets.UTF_8));
    Path file = folder.resolve(String.format("%016x.xml", name.getLeastSignificantBits()));
    if (!Files.exists(file)) {
      // uia-selector-report passes over a file with such a name.
      Path draft = folder.resolve(".uia-selector-report-" + name + ".tmp");
      Files.write(draft, tree.getBytes(StandardCharsets.UTF_8));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    references.merge(file, 1, Integer::sum);
    return file;
  }

  /** Deletes a file that no other search needs. */
  private static synchronized void release(Path file) {
    if (file != null && references.merge(file, -1, Integer::sum) == 0) {
      file.toFile().delete();
    }
  }

  /** The error's message could quote the screen. */
  private static void warn(Exception error) {
    if (!hasWarned.getAndSet(true)) {
      System.err.println("uia-capture: a tree was not saved: " + error.getClass().getSimpleName());
    }
  }

  private static long now() {
    return System.nanoTime() / 1_000_000;
  }
}
