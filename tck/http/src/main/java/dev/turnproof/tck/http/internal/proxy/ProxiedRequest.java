package dev.turnproof.tck.http.internal.proxy;

import dev.turnproof.client.internal.Paths;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A request on its way through the proxy. Changes to it are what the server gets. */
public final class ProxiedRequest {

    /** These describe one connection, or would hide the frames from the proxy. */
    private static final Set<String> NOT_PASSED_ON = Set.of(
            "accept-encoding",
            "connection",
            "content-length",
            "expect",
            "host",
            "http2-settings",
            "transfer-encoding",
            "upgrade");

    private final String method;
    private final Map<String, String> headers = new TreeMap<>();
    private String target;
    private String body;

    ProxiedRequest(InputStream in) throws IOException {
        String[] words = line(in).split(" ", 3);
        method = words[0];
        target = words[1];
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] field = line.split(":", 2);
            setHeader(field[0], field[1].strip());
        }
        byte[] bytes = header("Transfer-Encoding").isPresent()
                ? chunks(in)
                : in.readNBytes(header("Content-Length").map(Integer::parseInt).orElse(0));
        body = new String(bytes, StandardCharsets.UTF_8);
    }

    private static String line(InputStream in) throws IOException {
        var line = new StringBuilder();
        for (int b = in.read(); b != '\n'; b = in.read()) {
            if (b < 0) {
                throw new EOFException();
            }
            line.append((char) b);
        }
        return line.toString().strip();
    }

    private static byte[] chunks(InputStream in) throws IOException {
        var all = new ByteArrayOutputStream();
        for (int size = Integer.parseInt(line(in), 16); size > 0; size = Integer.parseInt(line(in), 16)) {
            all.writeBytes(in.readNBytes(size));
            line(in);
        }
        return all.toByteArray();
    }

    public String method() {
        return method;
    }

    /** The path and the query. */
    public String target() {
        return target;
    }

    public void setTarget(String target) {
        this.target = target;
    }

    public String path() {
        return target.split("\\?", 2)[0];
    }

    /** The parameter as it was sent, not decoded. */
    public Optional<String> query(String name) {
        return Pattern.compile("[?&]" + name + "=([^&]*)")
                .matcher(target)
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
    }

    public void setHeader(String name, String value) {
        headers.put(name.toLowerCase(Locale.ROOT), value);
    }

    public void removeHeader(String name) {
        headers.remove(name.toLowerCase(Locale.ROOT));
    }

    public String body() {
        return body;
    }

    public void setBody(String body) {
        this.body = body;
    }

    public boolean is(String method, String pathEnding) {
        return this.method.equals(method) && path().endsWith(pathEnding);
    }

    /** Whether it opens a stream of a run's events. */
    public boolean isStream() {
        return is("GET", "/events") && !isPage();
    }

    public boolean isPage() {
        return is("GET", "/events") && header("Accept").orElse("").startsWith("application/json");
    }

    public long cursor() {
        return Long.parseLong(
                header("Last-Event-ID").or(() -> query("after_seq")).orElse("0"));
    }

    public void setCursor(long afterSeq) {
        removeHeader("Last-Event-ID");
        target = query("after_seq").isPresent()
                ? target.replaceFirst("after_seq=[^&]*", "after_seq=" + afterSeq)
                : target + (target.contains("?") ? "&" : "?") + "after_seq=" + afterSeq;
    }

    HttpRequest to(URI server) {
        var request = HttpRequest.newBuilder(Paths.resolve(server, target))
                .method(
                        method,
                        body.isEmpty()
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(body));
        headers.forEach((name, value) -> {
            if (!NOT_PASSED_ON.contains(name)) {
                request.header(name, value);
            }
        });
        return request.build();
    }
}
