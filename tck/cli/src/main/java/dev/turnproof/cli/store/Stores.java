package dev.turnproof.cli.store;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.FileStore;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;

/** The shipped stores, by their URLs. */
public final class Stores {
    private Stores() {}

    /** @throws CannotRunException if the URL names no shipped store */
    public static StoreFixture fixture(String url) {
        return switch (scheme(url)) {
            case "memory:" -> new MemoryFixture();
            case "file:" -> new FileFixture(directory(url));
            case "jdbc:" -> new JdbcFixture(JdbcAddress.of(url, System.getenv()));
            default -> throw unknown(url);
        };
    }

    /** Whether the store's data is with a server, which could be stopped apart from the store. */
    public static boolean hasBackend(String url) {
        return scheme(url).equals("jdbc:")
                && !JdbcAddress.of(url, System.getenv()).isEmbedded();
    }

    /** The store itself, with whatever it already holds. */
    public static Store open(String url) {
        return switch (scheme(url)) {
            case "memory:" -> new MemoryStore();
            case "file:" -> FileStore.open(directory(url));
            case "jdbc:" -> JdbcAddress.of(url, System.getenv()).open();
            default -> throw unknown(url);
        };
    }

    /** In lower case and with its colon, or empty if there is none. */
    private static String scheme(String url) {
        return url.substring(0, url.indexOf(':') + 1).toLowerCase(Locale.ROOT);
    }

    /** The directory of {@code file:DIR} or {@code file:///DIR}. The shell leaves a {@code ~} there unexpanded. */
    private static Path directory(String url) {
        String path = url.substring("file:".length());
        if (path.isBlank()) {
            throw new CannotRunException("The store file: needs a directory, as in file:data.");
        }
        try {
            if (path.startsWith("///")) {
                return Path.of(URI.create("file:" + path.replace(" ", "%20")));
            }
            boolean atHome = path.startsWith("~/") || path.startsWith("~" + File.separator);
            return atHome ? Path.of(System.getProperty("user.home"), path.substring(2)) : Path.of(path);
        } catch (IllegalArgumentException e) {
            throw new CannotRunException("The store " + url + " names no directory: " + e.getMessage());
        }
    }

    private static CannotRunException unknown(String url) {
        return new CannotRunException("The store " + url + " is none of file:DIR, memory: and jdbc:...");
    }
}
