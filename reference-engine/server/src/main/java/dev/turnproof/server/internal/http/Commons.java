package dev.turnproof.server.internal.http;

import java.util.concurrent.Semaphore;

/**
 * What the requests of one server share.
 *
 * @param largeReads places for those that read a whole session or artifact
 */
public record Commons(Outbox outbox, Semaphore largeReads, OpenStreams streams, FailureLog failures) {

    private static final long HEAP = Runtime.getRuntime().maxMemory();
    private static final long HEAP_PER_LARGE_READ = 96 << 20;

    public Commons() {
        this(
                new Outbox(HEAP / 6),
                new Semaphore((int) Math.max(2, Math.min(200, HEAP / HEAP_PER_LARGE_READ)), true),
                new OpenStreams(),
                new FailureLog());
    }
}
