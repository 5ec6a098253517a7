package dev.turnproof.server;

import dev.turnproof.server.internal.http.Exchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;

/** The files in this module's jar: the demo page, and the description of the API. */
final class StaticFiles {

    private static final String PAGE_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'";

    /** The only dot is the extension's, so no path leads out of the page's folder. */
    private static final Pattern PAGE_FILE = Pattern.compile("/[\\w-][\\w/-]*\\.(\\w+)");

    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    private StaticFiles() {}

    static void sendOpenApi(Exchange exchange) {
        exchange.send(HttpStatus.OK_200, Exchange.JSON, read("openapi.json").orElseThrow());
    }

    /** Returns whether the page has that file. */
    static boolean sendPage(Exchange exchange, String path) {
        Matcher file = PAGE_FILE.matcher(path.equals("/") ? "/index.html" : path);
        String mediaType = file.matches() ? MEDIA_TYPES.get(file.group(1)) : null;
        if (mediaType == null) {
            return false;
        }
        Optional<byte[]> content = read("page" + file.group());
        content.ifPresent(bytes -> {
            exchange.set("Content-Security-Policy", PAGE_POLICY);
            exchange.set("Cross-Origin-Opener-Policy", "same-origin");
            exchange.send(HttpStatus.OK_200, mediaType, bytes);
        });
        return content.isPresent();
    }

    private static Optional<byte[]> read(String name) {
        try (InputStream in = StaticFiles.class.getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
