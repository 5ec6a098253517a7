package dev.turnproof.engine.internal.config;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.error.StoreException;
import java.time.Duration;
import java.util.function.Supplier;

/** The budget of one operation for storage errors: a few quick tries, and more while its patience lasts. */
public final class Retry {
    private static final int QUICK_TRIES = 4;

    /** A store that takes this long to fail has tried hard itself, and the caller should hear of it. */
    private static final Duration QUICK_TIME = Duration.ofSeconds(1);

    private final Pace pace;
    private final Duration patience;
    private final long startMillis;
    private Duration paused = Duration.ZERO;
    private int failures;

    public Retry(Pace pace, Duration patience) {
        this.pace = pace;
        this.patience = patience;
        this.startMillis = pace.clock().millis();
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
        // The pauses count by themselves too, because an engine may be given a clock that stands still.
        Duration spent =
                Duration.ofMillis(Math.max(paused.toMillis(), pace.clock().millis() - startMillis));
        boolean quick = failures < QUICK_TRIES && spent.minus(paused).compareTo(QUICK_TIME) < 0;
        boolean patient = spent.compareTo(patience) < 0 && !pace.closed();
        if (!(quick || patient) || Thread.currentThread().isInterrupted()) {
            throw error;
        }
        if (failures > 1) {
            Duration pause =
                    pace.poll().multipliedBy(Math.min(failures - 1, 10)).dividedBy(20);
            paused = paused.plus(pause);
            pace.pause(pause);
        }
    }
}
