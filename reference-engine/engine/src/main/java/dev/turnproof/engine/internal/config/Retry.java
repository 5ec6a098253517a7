package dev.turnproof.engine.internal.config;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.error.StoreException;
import java.time.Duration;
import java.util.function.Supplier;

/** The budget of one operation for storage errors: a few quick tries, and more while its patience lasts. */
public final class Retry {
    private static final int QUICK_TRIES = 4;

    private final Pace pace;
    private Duration patience;
    private int failures;

    public Retry(Pace pace, Duration patience) {
        this.pace = pace;
        this.patience = patience;
    }

    /** Calls a port once. Whatever a store throws that is no refusal is a storage error. */
    public static <T> T once(Supplier<T> call) {
        try {
            return call.get();
        } catch (StoreException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new StorageException("the store failed: " + e, e);
        }
    }

    /** Makes a call that is safe to repeat. */
    public <T> T get(Supplier<T> call) {
        while (true) {
            try {
                return once(call);
            } catch (StorageException e) {
                pauseAfter(e);
            }
        }
    }

    public void run(Runnable call) {
        get(() -> {
            call.run();
            return true;
        });
    }

    /** Waits before the next try, or throws the error when the budget is spent. */
    public void pauseAfter(StorageException error) {
        failures++;
        boolean patient = patience.compareTo(Duration.ZERO) > 0 && !pace.closed();
        if ((failures >= QUICK_TRIES && !patient) || Thread.currentThread().isInterrupted()) {
            throw error;
        }
        if (failures > 1) {
            Duration pause =
                    pace.poll().multipliedBy(Math.min(failures - 1, 10)).dividedBy(20);
            patience = patience.minus(pause);
            pace.pause(pause);
        }
    }
}
