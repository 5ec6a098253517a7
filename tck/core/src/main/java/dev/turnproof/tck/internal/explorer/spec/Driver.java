package dev.turnproof.tck.internal.explorer.spec;

import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Carries calls and disruptions to the subject, and judges nothing. */
public interface Driver<C, R> {
    /** Opens the instance if need be. Whatever the subject throws at a call becomes the reply. */
    Function<C, R> connect(Via via);

    /** Runs the fixture's hooks for a call that is about to be made. Any thread may call it. */
    default void prepare(C call) {}

    /** How much longer than an ordinary call this one may take. */
    default Duration allowance(C call) {
        return Duration.ZERO;
    }

    /** Carries it out and says what happened, as in "the process is killed". */
    String disrupt(Disruption disruption);

    /** Makes a kill of the instance as quick as can be. */
    default void aimAt(Via via) {}

    /** Ends an execution: removes all that is under the keys of these writes, as far as the subject lets it. */
    void cleanUp(List<C> writes, Function<C, R> send);
}
