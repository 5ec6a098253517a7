package dev.turnproof.tck.internal.explorer.race;

import java.util.Optional;

/**
 * How one key behaves when calls come one at a time.
 *
 * @param <S> its state, immutable and with value equality
 */
public interface Behaviour<S, C, R> {
    S initial();

    /** The next state, if the call may get this reply in this state. */
    Optional<S> step(S state, C call, R reply);

    /** The next state after a call whose reply nobody saw. */
    S stepUnseen(S state, C call);

    /** Whether a call with this reply leaves every state as it is, so that a shorter history can do without it. */
    boolean changesNothing(C call, R reply);
}
