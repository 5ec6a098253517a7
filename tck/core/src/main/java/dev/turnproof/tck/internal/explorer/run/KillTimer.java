package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.harness.check.Together;
import dev.turnproof.tck.internal.harness.check.Trial;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Kills a process in the middle of a write. A blind kill nearly always hits parsing or waiting, so where the store is
 * on the storage directory, most kills are set off by a change to its files.
 */
public final class KillTimer {
    private final Random random;
    private final BusyFiles files;

    /** @param sinceMillis when the writes began whose files the next write is likely to touch too */
    public KillTimer(Trial trial, long sinceMillis) {
        this.random = trial.random();
        this.files = BusyFiles.since(sinceMillis, trial.subject().storage().directory());
    }

    /**
     * Starts the write, and kills if it is still under way at the chosen moment.
     *
     * @param usualNanos how long such a write has taken
     * @param patient false to kill even if the write ends first
     * @return whether it killed
     */
    public boolean strike(Runnable write, long usualNanos, boolean patient, Runnable kill) {
        // If none of a few files changes, the next try watches others.
        BusyFiles watched = patient ? files.few(random) : files;
        int changes =
                files.isEmpty() || random.nextInt(4) == 0 ? 0 : 1 + Integer.numberOfTrailingZeros(random.nextInt() | 8);
        double share = random.nextDouble();
        long delay = changes == 0
                ? (long) (usualNanos * Math.sqrt(share))
                : random.nextInt(3) == 0 ? (long) (usualNanos * share / 4) : 0;
        long seen = watched.fingerprint();
        var started = new AtomicLong();
        CompletableFuture<Void> running = Together.start(() -> {
            started.set(System.nanoTime());
            write.run();
        });
        while (isUnderWay(running) && (started.get() == 0 || changes > 0)) {
            long now = changes > 0 ? watched.fingerprint() : seen;
            if (now != seen) {
                seen = now;
                changes--;
            } else {
                pause();
            }
        }
        long moment = System.nanoTime() + delay;
        while (isUnderWay(running) && System.nanoTime() - moment < 0) {
            pause();
        }
        boolean strikes = !running.isDone() || !patient;
        if (strikes) {
            kill.run();
        }
        Together.finish(running);
        return strikes;
    }

    /** On a busy machine, a thread that wakes gets a core sooner than one that has yielded. */
    private static void pause() {
        LockSupport.parkNanos(1_000);
    }

    private static boolean isUnderWay(CompletableFuture<Void> write) {
        return !write.isDone() && !Thread.currentThread().isInterrupted();
    }
}
