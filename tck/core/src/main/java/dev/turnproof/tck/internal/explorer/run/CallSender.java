package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Makes single calls under the watchdog, and knows which are under way. Any thread may use it. */
final class CallSender<C, R> {
    private final Trial trial;
    private final Driver<C, R> driver;
    private final Wording<C, R> wording;
    private final Queue<Operation<C, R>> underWay = new ConcurrentLinkedQueue<>();
    private volatile Duration allowance = Duration.ZERO;

    CallSender(Trial trial, Driver<C, R> driver, Wording<C, R> wording) {
        this.trial = trial;
        this.driver = driver;
        this.wording = wording;
    }

    Duration allowance() {
        return allowance;
    }

    void allow(Duration extra) {
        allowance = extra;
    }

    /** The call that has waited longest for its reply. */
    Optional<Operation<C, R>> oldestUnderWay() {
        return Optional.ofNullable(underWay.peek());
    }

    Operation<C, R> send(Function<C, R> instance, Via via, int lane, C call) {
        driver.prepare(call);
        long start = System.nanoTime();
        var unanswered = new Operation<C, R>(via, lane, call, null, start, start);
        underWay.add(unanswered);
        try {
            R reply = trial.watch(
                    () -> wording.call(call), allowance.plus(driver.allowance(call)), () -> instance.apply(call));
            return new Operation<>(via, lane, call, reply, start, System.nanoTime());
        } finally {
            underWay.removeIf(other -> other.start() == start && other.lane() == lane);
        }
    }
}
