package dev.turnproof.tck.internal.explorer.spec;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a correct subject does when calls come one at a time. Sequences, races, kills and outages are all judged by it.
 *
 * @param <S> the state under one key, immutable and with value equality
 * @param <C> a call
 * @param <R> a reply
 */
public interface Spec<S, C, R> {
    /** Calls with different keys do not affect each other. A subject that has no such parts gives one key to all. */
    Object key(C call);

    /** The state of the call's key before anything has happened to it. */
    S initial(C call);

    /** The next state, if the call may get this reply in this state. */
    Optional<S> step(S state, C call, R reply);

    /** The next state if the call took effect and nobody saw its reply. */
    S stepUnseen(S state, C call);

    /** What is wrong with a reply that {@link #step} refused. */
    Mismatch mismatch(S state, C call, R reply);

    boolean writes(C call);

    /** Whether the reply is no answer of the contract. Beside a kill or an outage it leaves the outcome unknown. */
    boolean isError(R reply);

    /** Whether an error from this call is allowed while others are under way. It then leaves the outcome unknown. */
    default boolean mayFailBesideOthers(C call) {
        return false;
    }

    /** Whether a write with this reply is known to have changed nothing. */
    default boolean isRefusal(R reply) {
        return false;
    }

    /** The reads that show all of a key's state, and whatever these writes to it may have done. */
    List<C> readsAfter(List<C> writes, S state);

    /** Whether there is nothing to remove. */
    default boolean isEmpty(S state) {
        return false;
    }

    /** How long a read may give a wrong reply before it gives the right one. */
    default Duration lag(C call) {
        return Duration.ZERO;
    }

    /** Present for a call that looks at many keys, such as a list. */
    default Optional<Overview<S, C, R>> overview(C call) {
        return Optional.empty();
    }
}
