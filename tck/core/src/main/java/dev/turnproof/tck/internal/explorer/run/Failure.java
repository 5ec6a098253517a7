package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import java.util.List;

/**
 * A history whose last move went wrong.
 *
 * @param context the calls on the culprit's key that it takes to see why
 */
public record Failure<C, R>(
        List<Played<C, R>> history, Operation<C, R> culprit, Mismatch mismatch, List<Operation<C, R>> context) {
    public List<Move<C>> plan() {
        return history.stream().map(Played::move).toList();
    }

    /** Whether playing the plan again may miss it by luck. */
    public boolean dependsOnTiming() {
        return history.stream()
                .anyMatch(played -> played.move() instanceof Move.Overlap<C> overlap && !overlap.isRepeatable());
    }
}
