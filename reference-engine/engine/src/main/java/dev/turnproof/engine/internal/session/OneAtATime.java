package dev.turnproof.engine.internal.session;

import dev.turnproof.engine.internal.config.Pace;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/**
 * Lets one thread at a time read or rewrite the whole of a session, since each needs copies of it in memory. It only saves
 * heap, so a thread that has waited long, or is interrupted, goes ahead.
 */
final class OneAtATime {

    private static final int POLLS_OF_PATIENCE = 10;

    private final Pace pace;
    private final Map<SessionRef, CountDownLatch> busy = new ConcurrentHashMap<>();

    OneAtATime(Pace pace) {
        this.pace = pace;
    }

    <T> T on(SessionRef ref, Supplier<T> work) {
        var mine = new CountDownLatch(1);
        try {
            CountDownLatch other = busy.putIfAbsent(ref, mine);
            while (other != null && outwait(other)) {
                other = busy.putIfAbsent(ref, mine);
            }
            return work.get();
        } finally {
            busy.remove(ref, mine);
            mine.countDown();
        }
    }

    private boolean outwait(CountDownLatch other) {
        try {
            return pace.await(other, pace.poll().multipliedBy(POLLS_OF_PATIENCE));
        } catch (CancellationException interrupted) {
            return false;
        }
    }
}
