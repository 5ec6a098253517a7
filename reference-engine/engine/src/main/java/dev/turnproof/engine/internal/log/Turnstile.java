package dev.turnproof.engine.internal.log;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Bounds how many readers have a page of a log in memory at once. A store reads by count, so any page may turn out to
 * hold megabytes. A place lapses, so a reader that blocks holds the others up only for a moment.
 */
public final class Turnstile {
    /** Ample for decoding and encoding again a reply of the largest size, which a log holds twice. */
    private static final long HEAP_PER_READER = 64 << 20;

    private static final long LAPSE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final long width = Math.max(2, Runtime.getRuntime().maxMemory() / HEAP_PER_READER - 1);
    private final Queue<Place> inside = new ArrayDeque<>();

    /** A place that is not taken yet. */
    public Place place() {
        return new Place();
    }

    private synchronized void admit(Place place) {
        try {
            while (inside.size() >= width) {
                long left = inside.element().since + LAPSE_NANOS - System.nanoTime();
                if (left > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, left);
                } else {
                    inside.remove();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        place.since = System.nanoTime();
        inside.add(place);
    }

    // One place is free, and all who wait want the same.
    private synchronized void release(Place place) {
        if (inside.remove(place)) {
            notify();
        }
    }

    /** Used by one thread. Taking it twice, or closing it twice, is the same as once. */
    public final class Place implements AutoCloseable {
        private boolean taken;
        private long since;

        public void take() {
            if (!taken) {
                taken = true;
                admit(this);
            }
        }

        @Override
        public void close() {
            if (taken) {
                taken = false;
                release(this);
            }
        }
    }
}
