package dev.turnproof.server.internal.http;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunRef;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/** One request and its answer. Two threads may try to answer, and only the first does. */
public final class Exchange {

    public static final String JSON = "application/json";
    public static final String EVENT_STREAM = "text/event-stream";

    private static final Pattern DIGITS = Pattern.compile("[0-9]{1,18}");

    final Request request;
    final Response response;
    final Callback done;
    final Commons commons;

    // Kept apart until the answer begins, since Jetty reuses its own for the connection's next request.
    private final HttpFields.Mutable headers = HttpFields.build();
    private boolean begun;
    private Map<String, String> ids = Map.of();
    private byte[] body = {};

    Exchange(Request request, Response response, Callback done, Commons commons) {
        this.request = request;
        this.response = response;
        this.done = done;
        this.commons = commons;
        // A browser that opens an answer as a page must neither guess its type nor run it.
        set("X-Content-Type-Options", "nosniff");
        set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox");
        set("Cross-Origin-Resource-Policy", "same-origin");
        set("Referrer-Policy", "no-referrer");
        set("Cache-Control", "no-store");
    }

    public static long number(String what, String text, ProblemCode otherwise) {
        if (!DIGITS.matcher(text).matches()) {
            throw new Problem(otherwise, what + " must be a whole number of at most 18 digits, 0 or more");
        }
        return Long.parseLong(text);
    }

    void routed(Map<String, String> pathIds) {
        ids = pathIds;
    }

    /** Waits for the whole body. */
    public void receive() {
        body = Body.receive(request);
        response.getHeaders().remove(HttpHeader.CONNECTION);
    }

    /** Hands the body over, so that a stream does not keep it. */
    byte[] takeBody() {
        byte[] taken = body;
        body = new byte[0];
        return taken;
    }

    public String method() {
        return request.getMethod();
    }

    /** The host and port that the client asked for. */
    public String authority() {
        return request.getHttpURI().getAuthority();
    }

    /** The lines of a header that may have several. */
    public List<String> lines(String name) {
        return request.getHeaders().getValuesList(name);
    }

    public String id(String name) {
        return Objects.requireNonNull(ids.get(name), name);
    }

    public String sessionId() {
        return id("sessionId");
    }

    public RunRef run() {
        return new RunRef(sessionId(), id("runId"));
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name));
    }

    public Optional<String> query(String name) {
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
    public int limit(int largest) {
        long limit = query("limit")
                .map(text -> number("limit", text, ProblemCode.INVALID_REQUEST))
                .orElse((long) largest);
        if (limit < 1 || limit > largest) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "limit must be 1 to " + largest);
        }
        return (int) limit;
    }

    /** Which of JSON and an event stream the request prefers, if it names either. */
    public Optional<String> preferred() {
        return request.getHeaders().getQualityCSV(HttpHeader.ACCEPT).stream()
                .map(range -> range.split(";", 2)[0].strip().toLowerCase(Locale.ROOT))
                .filter(type -> type.equals(JSON) || type.equals(EVENT_STREAM))
                .findFirst();
    }

    public boolean asksForStream() {
        return preferred().filter(EVENT_STREAM::equals).isPresent();
    }

    public synchronized void set(String header, String value) {
        headers.put(header, value);
    }

    /** Returns false if the request has an answer already. */
    synchronized boolean begin(int status) {
        if (begun) {
            return false;
        }
        begun = true;
        response.setStatus(status);
        response.getHeaders().add(headers);
        return true;
    }

    public void send(int status) {
        if (begin(status)) {
            // A last write would add Content-Length: 0, which on a 304 misstates the length of the resource.
            response.write(status != HttpStatus.NOT_MODIFIED_304, BufferUtil.EMPTY_BUFFER, done);
        }
    }

    public void send(int status, JsonObject json) {
        send(status, JSON, json.toBytes());
    }

    public void send(int status, String mediaType, byte[] content) {
        if (begin(status)) {
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, mediaType);
            response.getHeaders().put(HttpHeader.CONTENT_LENGTH, content.length);
            commons.outbox().hold(this, content).write(true, done);
        }
    }

    /** Sends each piece as soon as it is made, so that the client reads while the rest is encoded. */
    public void send(int status, String mediaType, List<Supplier<byte[]>> pieces) {
        if (!begin(status)) {
            return;
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, mediaType);
        CompletableFuture<Void> sent = CompletableFuture.completedFuture(null);
        try {
            for (int i = 0; i < pieces.size() && !sent.isCompletedExceptionally(); i++) {
                Outbox.Parcel parcel = commons.outbox().hold(this, pieces.get(i).get());
                boolean last = i == pieces.size() - 1;
                sent = sent.thenCompose(none -> Callback.Completable.with(written -> parcel.write(last, written)))
                        .whenComplete((none, failure) -> parcel.drop());
            }
        } catch (RuntimeException | Error e) {
            sent = sent.thenCompose(none -> CompletableFuture.failedFuture(problem(e)));
        }
        done.completeWith(sent);
    }

    /** Runs a read whose size nobody knows beforehand. Only as many run at once as the heap is likely to hold. */
    public void inTurn(Runnable read) {
        commons.largeReads().acquireUninterruptibly();
        try {
            read.run();
        } finally {
            commons.largeReads().release();
        }
    }

    /** What to tell the client of an error. Its cause goes to the log. */
    public Problem problem(Throwable error) {
        return commons.failures().note(Problem.of(error));
    }

    public void refuse(Throwable error) {
        Problem problem = problem(error);
        if (problem.passing() && method().equals("GET") && asksForStream()) {
            // EventSource gives up for good on any status but 200, and reconnects after a stream that ends.
            send(HttpStatus.OK_200, EVENT_STREAM, problem.toFrame().getBytes(StandardCharsets.UTF_8));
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
