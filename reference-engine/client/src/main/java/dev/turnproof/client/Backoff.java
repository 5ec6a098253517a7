package dev.turnproof.client;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The waits between the attempts of one call. They are random, so that clients do not return in step. */
final class Backoff {

    static final Duration LONGEST = Duration.ofSeconds(5);
    private static final long FIRST_MILLIS = 50;

    private final Duration patience;
    private long failingSince;
    private long nextMillis;

    Backoff(Duration patience) {
        this.patience = patience;
    }

    /** Something got through, so the next failure is a first one. */
    void reset() {
        nextMillis = 0;
    }

    /** Returns at once after a first failure, and throws once failures have lasted past the patience. */
    void pause(Exception failure) throws InterruptedException {
        if (nextMillis == 0) {
            failingSince = System.nanoTime();
        }
        long left = patience.minusNanos(System.nanoTime() - failingSince).toMillis();
        if (left <= 0) {
            throw new UnreachableException("gave up after " + patience.toMillis() + " ms: " + failure, failure);
        }
        Thread.sleep(Math.min(left, ThreadLocalRandom.current().nextLong(nextMillis / 2, nextMillis + 1)));
        nextMillis = Math.min(Math.max(FIRST_MILLIS, nextMillis * 2), LONGEST.toMillis());
    }
}
