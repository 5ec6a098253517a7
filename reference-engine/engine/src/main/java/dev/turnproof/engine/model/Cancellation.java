package dev.turnproof.engine.model;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Tells blocking work to stop. It is used instead of an interrupt, which would also close any file channel or socket
 * that the thread happens to be using.
 */
public final class Cancellation {
    private final CountDownLatch cancelled = new CountDownLatch(1);
    private final Set<Registration> registrations = ConcurrentHashMap.newKeySet();

    /** Cancels for good, and runs the registered actions on this thread. */
    public void cancel() {
        cancelled.countDown();
        registrations.forEach(Registration::fire);
    }

    public boolean isCancelled() {
        return cancelled.getCount() == 0;
    }

    public void throwIfCancelled() {
        if (isCancelled()) {
            throw new CancellationException();
        }
    }

    /** Runs the action once when this is cancelled, at once if it already is. It must neither block nor throw. */
    public Registration onCancel(Runnable action) {
        var registration = new Registration(action);
        registrations.add(registration);
        if (isCancelled()) {
            registration.fire();
        }
        return registration;
    }

    /** @throws CancellationException as soon as this is cancelled or the thread is interrupted */
    public void sleep(Duration duration) {
        try {
            if (cancelled.await(duration.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new CancellationException();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    /** Close it when the work that the action would stop is over. */
    public final class Registration implements AutoCloseable {
        private final Runnable action;

        private Registration(Runnable action) {
            this.action = action;
        }

        private void fire() {
            if (registrations.remove(this)) {
                action.run();
            }
        }

        @Override
        public void close() {
            registrations.remove(this);
        }
    }
}
