package dev.turnproof.selftest.page;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** One headless Chromium from the PATH, for all browser tests. Nothing is downloaded. */
record Chromium(ChromeDriver driver) implements AutoCloseable {
    /** Held, or its level would be collected with it. It warns about DevTools bindings, which no test uses. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    /** Skips the test if the browser or its driver is missing. */
    static ChromeDriver of(ExtensionContext context) {
        Optional<File> browser = onPath("chromium", "chromium-browser");
        Optional<File> driver = onPath("chromedriver");
        assumeTrue(browser.isPresent() && driver.isPresent(), "chromium and chromedriver are not both on the PATH");
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(
                        Chromium.class, key -> start(browser.orElseThrow(), driver.orElseThrow()), Chromium.class)
                .driver();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static Chromium start(File browser, File driver) {
        System.setProperty("SE_OFFLINE", "true");
        System.setProperty("SE_AVOID_STATS", "true");
        SELENIUM.setLevel(Level.SEVERE);
        var options = new ChromeOptions()
                .setBinary(browser)
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
        var service =
                new ChromeDriverService.Builder().usingDriverExecutable(driver).build();
        return new Chromium(new ChromeDriver(service, options));
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names)
                        .flatMap(name -> Stream.of(name, name + ".exe"))
                        .map(name -> Path.of(folder, name).toFile()))
                .filter(file -> file.isFile() && file.canExecute())
                .findFirst();
    }
}
