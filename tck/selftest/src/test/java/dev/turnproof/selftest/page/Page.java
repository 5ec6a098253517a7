package dev.turnproof.selftest.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.demo.Demo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/**
 * The demo page as a user sees it. After every test it checks that the page asked no other origin for anything, broke
 * no security policy and threw no error.
 */
final class Page implements BeforeEachCallback, AfterEachCallback {
    ChromeDriver driver;
    Site site;
    private String firstTab;

    @Override
    public void beforeEach(ExtensionContext context) {
        driver = Chromium.of(context);
        firstTab = driver.getWindowHandle();
        resize(1440, 900);
        requests();
        errors();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (site == null) {
            return;
        }
        try (Site closing = site) {
            for (String tab : driver.getWindowHandles()) {
                if (!tab.equals(firstTab)) {
                    driver.switchTo().window(tab).close();
                }
            }
            driver.switchTo().window(firstTab).get("about:blank");
            assertThat(requests()).isNotEmpty().allMatch(url -> url.startsWith(closing.relay.origin() + "/"));
            assertThat(errors()).isEmpty();
        }
    }

    void openDemo() {
        site = new Site(Demo.builder(Duration.ZERO).store(new MemoryStore()), true);
        signIn();
    }

    /** Opens the page on a store that has empty sessions with these names, which are also their ids. */
    void open(EngineBuilder engine, String... sessions) {
        site = new Site(engine.store(new MemoryStore()), false);
        for (String name : sessions) {
            site.engine().sessions().create(new NewSession(name, name, null, ModelSettings.DEFAULT));
        }
        signIn();
    }

    void signIn() {
        visit("/#token=" + Site.TOKEN);
        shows("#session-name", "New session");
    }

    void openTab(String sessionId) {
        driver.switchTo().newWindow(WindowType.TAB);
        resize(1440, 900);
        visit("/#token=" + Site.TOKEN + "&session=" + sessionId);
    }

    void visit(String path) {
        driver.get(site.relay.origin() + path);
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    void send(String prompt) {
        find("#prompt").sendKeys(prompt, Keys.ENTER);
    }

    /** Clicks the button or link with these words. */
    void click(String words) {
        eventually(() -> control(words).click());
    }

    /** One click of a series at the same place, which the browser numbers from 1. */
    void clickAt(Point place, int number) {
        for (String type : List.of("mousePressed", "mouseReleased")) {
            driver.executeCdpCommand(
                    "Input.dispatchMouseEvent",
                    Map.of("type", type, "x", place.x, "y", place.y, "button", "left", "clickCount", number));
        }
    }

    Point placeOf(String words) {
        eventually(() -> control(words));
        Rectangle box = control(words).getRect();
        return new Point(box.x + box.width / 2, box.y + box.height / 2);
    }

    private WebElement control(String words) {
        By path = By.xpath("//*[self::button or self::a][starts-with(normalize-space(), '" + words + "')]");
        List<WebElement> usable = driver.findElements(path).stream()
                .filter(found -> found.isDisplayed() && !"true".equals(found.getDomAttribute("aria-disabled")))
                .toList();
        assertThat(usable).as(words).isNotEmpty();
        return usable.get(0);
    }

    /** Opens a session from the list. */
    void goTo(String name) {
        click(name);
        shows("#session-name", name);
    }

    void boxHolds(String text) {
        eventually(() -> assertThat(find("#prompt").getDomProperty("value")).isEqualTo(text));
    }

    /** Until {@link #releaseRequests}, the page's requests with this method wait before they leave. */
    void holdRequests(String method) {
        driver.executeScript("""
                const [method, send] = [arguments[0], window.fetch];
                const released = new Promise((resolve) => (window.releaseRequests = resolve));
                window.fetch = async (url, options) => {
                  await (options.method === method && released);
                  return send(url, options);
                };""", method);
    }

    void releaseRequests() {
        driver.executeScript("window.releaseRequests()");
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of each match that is visible. */
    List<String> texts(String selector) {
        var found = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])]"
                        + ".filter(e => e.checkVisibility()).map(e => e.textContent)",
                selector);
        return found.stream().map(String.class::cast).toList();
    }

    /** Waits until the visible matches have exactly these texts. */
    void shows(String selector, String... texts) {
        eventually(() -> assertThat(texts(selector)).as(selector).containsExactly(texts));
    }

    void mentions(String selector, String words) {
        eventually(() ->
                assertThat(String.join("\n", texts(selector))).as(selector).contains(words));
    }

    /** Waits until that many turns have ended and agree with their stored records. */
    void settled(int turns) {
        eventually(() -> assertThat(texts(".turn[data-stored=true]")).hasSize(turns));
        for (String check : List.of("order", "ending", "stored")) {
            mentions("#check-" + check + " dd", "holds: ");
        }
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(assertion);
    }

    private List<String> requests() {
        return driver.manage().logs().get("performance").getAll().stream()
                .map(entry -> JsonObject.parse(entry.getMessage()).object("message"))
                .filter(message -> message.string("method").equals("Network.requestWillBeSent"))
                .map(message -> message.object("params").object("request").string("url"))
                .toList();
    }

    /** The console also lists each refused or cut request, which tests bring about on purpose. */
    private List<String> errors() {
        return driver.manage().logs().get("browser").getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("Failed to load resource"))
                .toList();
    }
}
