package dev.turnproof.tck.internal.runtime.script;

import com.sun.net.httpserver.HttpExchange;
import dev.turnproof.api.json.Json;
import dev.turnproof.engine.model.Cancellation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A response that notices when its client hangs up. The JDK's server shows that only by a failing write. */
final class WatchedResponse implements AutoCloseable {
    private static final long KEEP_ALIVE_MILLIS = 25;
    private static final long HELD_MILLIS = 500;
    private static final long BETWEEN_CHUNKS_NANOS = 1_000_000;

    private final HttpExchange exchange;
    private final ScheduledExecutorService timer;
    private final Cancellation hangUp = new Cancellation();
    private @Nullable Future<?> keepAlive;
    private @Nullable Future<?> lateBeginning;
    private boolean answered;
    private boolean splits;
    private boolean dropped;

    WatchedResponse(HttpExchange exchange, ScheduledExecutorService timer) {
        this.exchange = exchange;
        this.timer = timer;
        // On a reused connection, each small write of the JDK's server waits 40 ms for a delayed acknowledgement.
        exchange.getResponseHeaders().set("Connection", "close");
    }

    Cancellation hangUp() {
        return hangUp;
    }

    synchronized boolean hasBegun() {
        return keepAlive != null;
    }

    /**
     * Writes the text. The first call also starts a 200 response, which from then on gets the filler now and then. The
     * content type must ignore the filler.
     */
    synchronized void stream(String contentType, String filler, String text) {
        if (!hasBegun()) {
            sendHeaders(200, contentType, 0);
            keepAlive = timer.scheduleWithFixedDelay(
                    () -> fill(filler), KEEP_ALIVE_MILLIS, KEEP_ALIVE_MILLIS, TimeUnit.MILLISECONDS);
        }
        write(text);
    }

    synchronized void streamJson(String text) {
        if (!answered) {
            stream("application/json", " ", text);
        }
    }

    /** For a reply that is not streamed: if it is still not there in a while, it is held, and must be watched too. */
    synchronized void beginIfHeld() {
        if (lateBeginning == null) {
            lateBeginning = timer.schedule(() -> streamJson(""), HELD_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** The status is lost if the response has begun. */
    synchronized void whole(int status, Json body) {
        answered = true;
        if (!hasBegun()) {
            if (status != 200) {
                // The SDKs of OpenAI, Anthropic and Vercel retry by default, and without this wait for seconds.
                exchange.getResponseHeaders().set("retry-after-ms", "1");
            }
            sendHeaders(status, "application/json", body.toBytes().length);
        }
        write(body.toString());
    }

    synchronized void splitWrites() {
        splits = true;
    }

    /** Makes {@link #close} drop the connection, with the body unfinished. */
    synchronized void drop() {
        answered = true;
        dropped = true;
    }

    private void sendHeaders(int status, String contentType, int length) {
        exchange.getResponseHeaders().set("Content-Type", contentType);
        try {
            exchange.sendResponseHeaders(status, length);
        } catch (IOException e) {
            hangUp.cancel();
        }
    }

    private synchronized void fill(String filler) {
        if (!answered) {
            write(filler.getBytes(StandardCharsets.UTF_8), 0, filler.length());
        }
    }

    private void write(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int start = 0;
        for (int cut : splits ? awkwardCuts(bytes) : new int[0]) {
            write(bytes, start, cut);
            start = cut;
            // Without a pause the client would read the chunks as one.
            LockSupport.parkNanos(BETWEEN_CHUNKS_NANOS);
        }
        write(bytes, start, bytes.length);
    }

    /** Within the first word, in the middle, within the first character of several bytes, and before the last byte. */
    private static int[] awkwardCuts(byte[] bytes) {
        IntStream withinCharacter = IntStream.range(0, bytes.length)
                .filter(i -> (bytes[i] & 0xC0) == 0x80)
                .limit(1);
        return IntStream.concat(IntStream.of(2, bytes.length / 2, bytes.length - 1), withinCharacter)
                .filter(cut -> cut > 0 && cut < bytes.length)
                .sorted()
                .toArray();
    }

    private void write(byte[] bytes, int from, int to) {
        try {
            exchange.getResponseBody().write(bytes, from, to - from);
            exchange.getResponseBody().flush();
        } catch (IOException e) {
            hangUp.cancel();
        }
    }

    /** @throws IOException after {@link #drop}: the JDK's server drops a connection only when its handler throws */
    @Override
    public synchronized void close() throws IOException {
        answered = true;
        if (keepAlive != null) {
            keepAlive.cancel(false);
        }
        if (dropped) {
            throw new IOException("dropped, as scripted");
        }
        exchange.close();
    }
}
