package dev.turnproof.tck.http.internal.proxy;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.sse.SseParser;
import dev.turnproof.client.internal.Incoming;
import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The frames of a response, one at a time. Nothing is taken off the socket while nobody asks. */
public final class Frames {

    private final Incoming incoming;
    private final SseParser parser = new SseParser(2 * Limits.RECORD_BYTES);
    private final Queue<Frame> ready = new ArrayDeque<>();

    public Frames(Incoming incoming) {
        this.incoming = incoming;
    }

    /**
     * The next frame, or {@code null} at the end of the stream.
     *
     * @throws HttpTimeoutException if none comes in time; keep-alives do not count
     */
    public @Nullable Frame next(Duration patience) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (ready.isEmpty()) {
            Duration left = patience.minusNanos(System.nanoTime() - start);
            if (left.isNegative()) {
                throw new HttpTimeoutException("no frame came");
            }
            byte[] bytes = incoming.next(left);
            if (bytes == null) {
                return null;
            }
            parser.feed(bytes, 0, bytes.length).forEach(event -> ready.add(Frame.of(event)));
        }
        return ready.remove();
    }
}
