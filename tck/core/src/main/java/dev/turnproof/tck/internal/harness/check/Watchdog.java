package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.tck.internal.harness.evidence.Show;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Tells a hang from a slow rule: each call has its own deadline, and a rule may go on as long as calls end. */
final class Watchdog {
    /** Long enough for a rule's own waits, which last one timeout, to fail first with a better message. */
    private static final int SILENT_TIMEOUTS = 3;

    private record Pending(Thread thread, Supplier<String> what, Duration allowed, long start) {}

    private final Set<Pending> pending = ConcurrentHashMap.newKeySet();
    private final Duration timeout;
    private volatile long lastProgress = System.nanoTime();
    private volatile boolean abandoned;

    Watchdog(Duration timeout) {
        this.timeout = timeout;
    }

    <T> T watch(Supplier<String> what, Duration extra, Supplier<T> call) {
        if (abandoned) {
            // The thread of a rule that hung must not disturb the next rule when it wakes.
            throw new CancellationException("the rule was abandoned");
        }
        var entry = new Pending(Thread.currentThread(), what, timeout.plus(extra), System.nanoTime());
        pending.add(entry);
        try {
            return call.get();
        } finally {
            progress();
            pending.remove(entry);
        }
    }

    /** The kit's own wait, which is never the subject's hang. */
    void pause(Duration time) {
        for (long end = System.nanoTime() + time.toNanos(); end - System.nanoTime() > 0; ) {
            watch(() -> "", Duration.ZERO, () -> {
                LockSupport.parkNanos(Math.min(end - System.nanoTime(), timeout.toNanos() / 4));
                return true;
            });
        }
    }

    void progress() {
        lastProgress = System.nanoTime();
    }

    /** What hangs, if anything. */
    Optional<String> hang(Thread ruleThread) {
        long now = System.nanoTime();
        for (Pending call : pending) {
            if (now - call.start() > call.allowed().toNanos()) {
                return Optional.of("The subject hangs: no answer to "
                        + call.what().get() + " within " + Show.duration(call.allowed()) + ".");
            }
        }
        Duration silence = timeout.multipliedBy(SILENT_TIMEOUTS);
        if (pending.isEmpty() && now - lastProgress > silence.toNanos()) {
            return Optional.of(
                    "The subject hangs: nothing has moved for " + Show.duration(silence) + ". The rule waits at:\n"
                            + Arrays.stream(ruleThread.getStackTrace())
                                    .limit(12)
                                    .map(frame -> "  " + frame)
                                    .collect(Collectors.joining("\n")));
        }
        return Optional.empty();
    }

    void abandon() {
        abandoned = true;
        pending.forEach(call -> call.thread().interrupt());
    }
}
