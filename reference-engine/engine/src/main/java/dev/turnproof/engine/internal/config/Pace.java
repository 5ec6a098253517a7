package dev.turnproof.engine.internal.config;

import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.schedule.Scheduler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CountDownLatch;

/**
 * An engine's time and threads.
 *
 * @param poll how often the engine looks for what a lost hint would have told it
 * @param closing fires when the engine closes
 */
public record Pace(Clock clock, Scheduler scheduler, Duration poll, Cancellation closing) {
    /** The time, as exactly as it can be stored. */
    public Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }

    public boolean closed() {
        return closing.isCancelled();
    }

    public void requireOpen() {
        if (closed()) {
            throw closedError();
        }
    }

    public static EngineException closedError() {
        return new EngineException(EngineException.Code.ENGINE_CLOSED, "the engine is closed");
    }

    /**
     * Waits for the latch, and returns whether it opened in time.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted, which it stays
     */
    public boolean await(CountDownLatch latch, Duration timeout) {
        try {
            return scheduler.await(latch, timeout);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new java.util.concurrent.CancellationException("the thread was interrupted");
        }
    }

    /** Waits that long, or until the engine closes. */
    public void pause(Duration duration) {
        var closed = new CountDownLatch(1);
        try (var unused = closing.onCancel(closed::countDown)) {
            await(closed, duration);
        }
    }

    /** The brief retrying that a command or read gets. */
    public Retry retry() {
        return new Retry(this, Duration.ZERO);
    }
}
