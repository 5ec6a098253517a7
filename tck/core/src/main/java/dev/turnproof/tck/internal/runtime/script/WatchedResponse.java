package dev.turnproof.tck.internal.runtime.script;

import com.sun.net.httpserver.HttpExchange;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.model.Cancellation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A response that notices when its client hangs up. The JDK's server shows that only by a failing write. */
final class WatchedResponse implements AutoCloseable {
    private static final long KEEP_ALIVE_MILLIS = 25;
    private static final long HELD_MILLIS = 500;

    private final HttpExchange exchange;
    private final ScheduledExecutorService timer;
    private final Cancellation hangUp = new Cancellation();
    private @Nullable Future<?> keepAlive;
    private boolean answered;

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

    /** Starts a 200 response, and from then on writes the filler, which the content type must ignore, now and then. */
    synchronized void begin(String contentType, String filler) {
        sendHeaders(200, contentType, 0);
        keepAlive = timer.scheduleWithFixedDelay(
                () -> write(filler), KEEP_ALIVE_MILLIS, KEEP_ALIVE_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** For a reply that is not streamed: if it is still not there in a while, it is held, and must be watched too. */
    void beginIfHeld() {
        var unused = timer.schedule(this::beginJson, HELD_MILLIS, TimeUnit.MILLISECONDS);
    }

    private synchronized void beginJson() {
        if (!answered && !hasBegun()) {
            begin("application/json", " ");
        }
    }

    /** The status is lost if the response has begun. */
    synchronized void whole(int status, JsonObject body) {
        answered = true;
        if (!hasBegun()) {
            sendHeaders(status, "application/json", body.toBytes().length);
        }
        write(body.toString());
    }

    private void sendHeaders(int status, String contentType, int length) {
        exchange.getResponseHeaders().set("Content-Type", contentType);
        try {
            exchange.sendResponseHeaders(status, length);
        } catch (IOException e) {
            hangUp.cancel();
        }
    }

    synchronized void write(String text) {
        try {
            exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
            exchange.getResponseBody().flush();
        } catch (IOException e) {
            hangUp.cancel();
        }
    }

    @Override
    public synchronized void close() {
        answered = true;
        if (keepAlive != null) {
            keepAlive.cancel(false);
        }
        exchange.close();
    }
}
