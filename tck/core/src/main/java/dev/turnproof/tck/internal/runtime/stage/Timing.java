package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** The calls that run beside a rule, and the ways in which the rule waits. */
public final class Timing {
    private static final Duration LEAST_CHANCE = Duration.ofMillis(250);
    private static final Duration GLANCE = Duration.ofMillis(25);
    private static final int CALLS_IN_A_CHANCE = 3;

    private record CancelHabit(AtomicBoolean needsItsWork) implements Subject.Resource {
        @Override
        public void close() {}
    }

    private final Trial trial;
    private final List<CompletableFuture<?>> running = new CopyOnWriteArrayList<>();
    private final AtomicLong slowestNanos = new AtomicLong();

    Timing(Trial trial) {
        this.trial = trial;
    }

    /** Makes a call on a thread of its own. */
    public <T> CompletableFuture<T> start(Supplier<T> call) {
        var result = new CompletableFuture<T>();
        var thread = new Thread(
                () -> {
                    try {
                        result.complete(call.get());
                    } catch (Throwable e) {
                        result.completeExceptionally(e);
                    }
                },
                "turnproof-" + trial.rule().id() + "-call");
        thread.setDaemon(true);
        running.add(result);
        thread.start();
        return result;
    }

    /** Starts the calls as nearly at once as threads can, and gives their results in the same order. */
    public <T> List<T> together(List<Supplier<T>> calls) {
        var gate = new Phaser(calls.size());
        List<CompletableFuture<T>> results = calls.stream()
                .map(call -> start(() -> {
                    gate.arriveAndAwaitAdvance();
                    return call.get();
                }))
                .toList();
        return results.stream()
                .map(result -> await("one of several simultaneous calls", result))
                .toList();
    }

    /** Waits for a call's result, and throws what it threw. No answer within the timeout is a hang. */
    public <T> T await(String what, CompletableFuture<T> call) {
        long start = System.nanoTime();
        return trial.watch(() -> what, () -> {
            try {
                return call.get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
            } catch (InterruptedException e) {
                throw abandoned();
            } finally {
                slowestNanos.accumulateAndGet(System.nanoTime() - start, Math::max);
            }
        });
    }

    /** Breaks the rule with this problem unless it happens within the timeout. */
    public void expect(CompletableFuture<?> happens, String problem) {
        if (!within(trial.timeout(), happens)) {
            throw late(problem);
        }
    }

    /** The same for what can only be seen by asking again. */
    public void expect(BooleanSupplier happened, String problem) {
        try {
            Awaitility.await()
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(5))
                    .atMost(trial.timeout().plus(trial.claims().limits().listLag()))
                    .until(happened::getAsBoolean);
        } catch (ConditionTimeoutException e) {
            throw late(problem);
        }
    }

    private Violation late(String problem) {
        return new Violation(problem + " The kit waited " + Show.duration(trial.timeout()) + ".");
    }

    /**
     * Gives something a chance to happen that need not. No rule breaks because it did not happen in time, but one could
     * pass for that reason, so a subject whose calls have been slow gets longer.
     */
    public void allow(CompletableFuture<?> mayHappen) {
        long atItsPace = Math.min(CALLS_IN_A_CHANCE * slowestNanos.get(), ample().toNanos());
        within(Duration.ofNanos(Math.max(LEAST_CHANCE.toNanos(), atItsPace)), mayHappen);
    }

    /** As {@link #allow}, for one of so many tries that a miss costs little. */
    public void glance(CompletableFuture<?> mayHappen) {
        within(GLANCE, mayHappen);
    }

    /** As {@link #allow}, for what a correct subject may need a poll or two to notice. */
    public boolean allowAmply(CompletableFuture<?> mayHappen) {
        return within(ample(), mayHappen);
    }

    /** Waits for a cancelled turn to end while it is held. Once a runtime has not, it is known to need its work back first. */
    public void allowCancel(CompletableFuture<?> turn) {
        AtomicBoolean needsItsWork = trial.subject()
                .shared(CancelHabit.class, CancelHabit.class, () -> new CancelHabit(new AtomicBoolean()))
                .needsItsWork();
        if (needsItsWork.get()) {
            glance(turn);
        } else {
            needsItsWork.set(!allowAmply(turn));
        }
    }

    private Duration ample() {
        return trial.timeout().dividedBy(5);
    }

    /** Whether it happens, or fails, in that time. */
    public boolean within(Duration time, CompletableFuture<?> happens) {
        try {
            happens.get(time.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException failed) {
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            throw abandoned();
        }
    }

    /** What to throw when a wait is interrupted. */
    public static CancellationException abandoned() {
        Thread.currentThread().interrupt();
        return new CancellationException("the rule was abandoned");
    }

    void awaitRunningCalls() {
        within(trial.timeout(), CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new)));
        running.clear();
    }
}
