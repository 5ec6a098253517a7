package dev.turnproof.tck.http.internal.proxy;

import dev.turnproof.client.internal.Incoming;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** One request through the proxy, and the answer that the client gets. */
public final class Passage {

    /** What to do with each frame that the server sends. */
    @FunctionalInterface
    public interface FrameHandler {
        void handle(Frame frame) throws IOException, InterruptedException;
    }

    /** The proxy waits as long as its client does. */
    private static final Duration UNTIL_CLOSED = Duration.ofDays(1);

    private static final Set<String> NOT_PASSED_ON = Set.of("connection", "content-length", "transfer-encoding");
    private static final Set<Integer> WITHOUT_BODY = Set.of(204, 304);

    private final ProxiedRequest request;
    private final HttpClient http;
    private final URI server;
    private final OutputStream out;
    private final Map<String, String> headers = new TreeMap<>();
    private final List<Incoming> forwarded = new ArrayList<>();
    private boolean chunked;

    Passage(ProxiedRequest request, HttpClient http, URI server, OutputStream out) {
        this.request = request;
        this.http = http;
        this.server = server;
        this.out = out;
    }

    public ProxiedRequest request() {
        return request;
    }

    /** Sends the request as it is now, and gives the client nothing yet. */
    public Incoming forward() throws IOException, InterruptedException {
        Incoming answer = Incoming.of(http, request.to(server));
        forwarded.add(answer);
        return answer;
    }

    /** Passes request and answer on, byte for byte. */
    public void relay() throws IOException, InterruptedException {
        relay(forward());
    }

    public void relay(Incoming answer) throws IOException, InterruptedException {
        begin(answer);
        for (byte[] bytes = answer.next(UNTIL_CLOSED); bytes != null; bytes = answer.next(UNTIL_CLOSED)) {
            write(bytes);
        }
    }

    /** Relays a successful answer that is no stream with its text changed, and any other as it is. */
    public void relayText(UnaryOperator<String> change) throws IOException, InterruptedException {
        Incoming answer = forward();
        if (answer.status() / 100 != 2 || isStream(answer)) {
            relay(answer);
            return;
        }
        begin(answer);
        write(change.apply(text(answer)));
    }

    /** Leaves it to the handler to write the frames of a stream, and relays any other answer as it is. */
    public void relayFrames(FrameHandler handler) throws IOException, InterruptedException {
        Incoming answer = forward();
        if (!isStream(answer)) {
            relay(answer);
            return;
        }
        begin(answer);
        readFrames(answer, handler);
    }

    public static void readFrames(Incoming stream, FrameHandler handler) throws IOException, InterruptedException {
        var frames = new Frames(stream);
        for (Frame frame = frames.next(UNTIL_CLOSED); frame != null; frame = frames.next(UNTIL_CLOSED)) {
            handler.handle(frame);
        }
    }

    public static String text(Incoming answer) throws IOException, InterruptedException {
        return new String(answer.rest(UNTIL_CLOSED), StandardCharsets.UTF_8);
    }

    private static boolean isStream(Incoming answer) {
        return answer.headers().firstValue("Content-Type").orElse("").startsWith("text/event-stream");
    }

    /** Sets a header of the answer, over the server's. */
    public void setHeader(String name, String value) {
        headers.put(name.toLowerCase(Locale.ROOT), value);
    }

    /** Starts the answer with the server's status and headers. */
    public void begin(Incoming answer) throws IOException {
        answer.headers()
                .map()
                .forEach((name, values) -> headers.putIfAbsent(name.toLowerCase(Locale.ROOT), values.get(0)));
        begin(answer.status());
    }

    /** Starts an answer of the proxy's own. */
    public void begin(int status, String mediaType) throws IOException {
        setHeader("Content-Type", mediaType);
        begin(status);
    }

    private void begin(int status) throws IOException {
        chunked = !WITHOUT_BODY.contains(status);
        headers.keySet().removeAll(NOT_PASSED_ON);
        var head = new StringBuilder("HTTP/1.1 " + status + " \r\nconnection: close\r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        send(head + (chunked ? "transfer-encoding: chunked\r\n\r\n" : "\r\n"));
    }

    public void write(Frame frame) throws IOException {
        write(frame.text());
    }

    public void write(String text) throws IOException {
        write(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Sends the bytes at once, as one chunk. */
    public void write(byte[] bytes) throws IOException {
        if (chunked && bytes.length > 0) {
            out.write((Integer.toHexString(bytes.length) + "\r\n").getBytes(StandardCharsets.ISO_8859_1));
            out.write(bytes);
            send("\r\n");
        }
    }

    /** Ends the answer here as if it were whole, by throwing. */
    public void endEarly() throws IOException {
        end();
        cut();
    }

    /** Closes the connection in the middle of the answer, by throwing. */
    @SuppressWarnings("DoNotCallSuggester") // Throwing is how an interceptor stops, from any depth.
    public void cut() throws IOException {
        throw new IOException("cut by the proxy");
    }

    /** Keeps the connection open and silent until the client leaves. */
    public void stall() throws InterruptedException {
        Thread.sleep(UNTIL_CLOSED.toMillis());
    }

    void end() throws IOException {
        if (chunked) {
            send("0\r\n\r\n");
        }
    }

    void dropServerConnections() {
        forwarded.forEach(Incoming::close);
    }

    private void send(String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.ISO_8859_1));
        out.flush();
    }
}
