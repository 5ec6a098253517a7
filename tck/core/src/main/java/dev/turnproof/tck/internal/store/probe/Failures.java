package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/**
 * The moves behind each failure of the running rule, which may fail many times while it narrows a case down, and the
 * time that the check has left for shortening them.
 */
final class Failures implements Subject.Resource {
    private final IdentityHashMap<Evidence, List<Move>> moves = new IdentityHashMap<>();
    private final Duration forOneRule;
    private Duration left;

    private Failures(Trial trial) {
        forOneRule = Duration.ofMillis(trial.effort().pick(500, 1_500, 10_000));
        left = forOneRule.multipliedBy(6);
    }

    static Failures of(Trial trial) {
        return trial.subject().shared(Failures.class, Failures.class, () -> new Failures(trial));
    }

    synchronized void remember(Evidence evidence, List<Move> history) {
        moves.put(evidence, history);
    }

    synchronized Optional<List<Move>> behind(Evidence evidence) {
        return Optional.ofNullable(moves.get(evidence));
    }

    synchronized Duration budget() {
        return left.compareTo(forOneRule) < 0 ? left : forOneRule;
    }

    synchronized void spend(Duration time) {
        left = left.minus(time);
    }

    @Override
    public synchronized void close() {
        moves.clear();
    }
}
