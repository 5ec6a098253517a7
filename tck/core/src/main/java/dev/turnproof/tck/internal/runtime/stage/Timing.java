package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.conversation.ConversationLog;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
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
    private final ConversationLog log;
    private final KnownFindings known;
    private final Map<CompletableFuture<?>, Thread> running = new ConcurrentHashMap<>();
    private final AtomicLong slowestNanos = new AtomicLong();

    Timing(Trial trial, ConversationLog log) {
        this.trial = trial;
        this.log = log;
        known = KnownFindings.of(trial);
        known.follow(log);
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
        running.put(result, thread);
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
                while (!call.isDone()) {
                    awaitSignOfLife(what, call);
                }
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

    /**
     * Waits until it happens, or the conversation moves on in any way. Where a call has hung before in like circumstances,
     * a fifth of the timeout in silence counts as that same hang.
     */
    public void awaitSignOfLife(String what, CompletableFuture<?> mayHappen) {
        int seen = log.size();
        Supplier<Boolean> sign = () -> {
            boolean isAlive = false;
            while (!isAlive) {
                isAlive = within(GLANCE, mayHappen) || log.size() > seen;
            }
            return true;
        };
        var unused = known.likeHang(trial).isPresent()
                ? trial.watch(() -> what, ample().minus(trial.timeout()), sign)
                : sign.get();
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

    /** The same for at least this long, and then for as long as the conversation moves on. */
    public void glance(Duration least, CompletableFuture<?> mayHappen) {
        waitWhileAlive(Collections.max(List.of(least, GLANCE)), mayHappen);
    }

    private void waitWhileAlive(Duration silence, CompletableFuture<?> mayHappen) {
        long end = System.nanoTime() + trial.timeout().toNanos();
        int seen;
        do {
            seen = log.size();
        } while (!within(silence, mayHappen) && log.size() > seen && System.nanoTime() - end < 0);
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
        within(trial.timeout(), allRunning());
        running.keySet().removeIf(CompletableFuture::isDone);
    }

    /** A call that polls for an ending which never comes would load the subject for the rest of the check. */
    void endRunningCalls() {
        try {
            waitWhileAlive(ample(), allRunning());
        } finally {
            running.forEach((call, thread) -> {
                if (!call.isDone()) {
                    thread.interrupt();
                }
            });
        }
    }

    private CompletableFuture<?> allRunning() {
        return CompletableFuture.allOf(running.keySet().toArray(CompletableFuture<?>[]::new));
    }
}
