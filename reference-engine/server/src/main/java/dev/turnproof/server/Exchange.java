package dev.turnproof.server;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunRef;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/** One request and its answer. */
final class Exchange {

    static final String JSON = "application/json";
    static final String EVENT_STREAM = "text/event-stream";

    private static final Pattern DIGITS = Pattern.compile("[0-9]{1,18}");

    final Request request;
    final Response response;
    final Callback done;
    private final Map<String, String> ids;

    Exchange(Request request, Response response, Callback done, Map<String, String> ids) {
        this.request = request;
        this.response = response;
        this.done = done;
        this.ids = ids;
        // A browser that opens an answer as a page must neither guess its type nor run it.
        set("X-Content-Type-Options", "nosniff");
        set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox");
        set("Cross-Origin-Resource-Policy", "same-origin");
        set("Referrer-Policy", "no-referrer");
        set("Cache-Control", "no-store");
    }

    static long number(String what, String text, ProblemCode otherwise) {
        if (!DIGITS.matcher(text).matches()) {
            throw new Problem(otherwise, what + " must be a whole number of at most 18 digits, 0 or more");
        }
        return Long.parseLong(text);
    }

    String id(String name) {
        return Objects.requireNonNull(ids.get(name), name);
    }

    String sessionId() {
        return id("sessionId");
    }

    RunRef run() {
        return new RunRef(sessionId(), id("runId"));
    }

    Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name));
    }

    Optional<String> query(String name) {
        List<String> values;
        try {
            values = Request.extractQueryParameters(request).getValuesOrEmpty(name);
        } catch (RuntimeException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the query is not percent-encoded UTF-8");
        }
        if (values.size() > 1) {
            throw new Problem(ProblemCode.INVALID_REQUEST, name + " is given more than once");
        }
        return values.stream().findFirst();
    }

    /** The size of page asked for, by default the largest. */
    int limit(int largest) {
        long limit = query("limit")
                .map(text -> number("limit", text, ProblemCode.INVALID_REQUEST))
                .orElse((long) largest);
        if (limit < 1 || limit > largest) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "limit must be 1 to " + largest);
        }
        return (int) limit;
    }

    /** Which of JSON and an event stream the request prefers, if it names either. */
    Optional<String> preferred() {
        return request.getHeaders().getQualityCSV(HttpHeader.ACCEPT).stream()
                .map(range -> range.split(";", 2)[0].strip().toLowerCase(Locale.ROOT))
                .filter(type -> type.equals(JSON) || type.equals(EVENT_STREAM))
                .findFirst();
    }

    boolean asksForStream() {
        return preferred().filter(EVENT_STREAM::equals).isPresent();
    }

    void set(String header, String value) {
        response.getHeaders().put(header, value);
    }

    void send(int status) {
        response.setStatus(status);
        response.write(true, BufferUtil.EMPTY_BUFFER, done);
    }

    void send(int status, JsonObject body) {
        send(status, JSON, body.toBytes());
    }

    void send(int status, String mediaType, byte[] body) {
        response.setStatus(status);
        set("Content-Type", mediaType);
        response.write(true, ByteBuffer.wrap(body), done);
    }

    void refuse(Problem problem) {
        if (problem.passing() && request.getMethod().equals("GET") && asksForStream()) {
            // EventSource gives up for good on any status but 200, and reconnects after a stream that ends.
            send(HttpStatus.OK_200, EVENT_STREAM, Frames.error(problem).getBytes(StandardCharsets.UTF_8));
            return;
        }
        if (problem.passing()) {
            set("Retry-After", "1");
        } else if (problem.status() == HttpStatus.UNAUTHORIZED_401) {
            set("WWW-Authenticate", "Bearer");
        }
        send(problem.status(), "application/problem+json", problem.toJson().toBytes());
    }
}
