package dev.turnproof.tck.internal.store.concurrent;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.race.Behaviour;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.model.KeyState;
import java.util.Optional;

/** The model of one key, as the linearizability checker needs it. */
record KeyBehaviour(Port port) implements Behaviour<KeyState, Call, Reply> {
    @Override
    public KeyState initial() {
        return KeyState.empty(port);
    }

    @Override
    public Optional<KeyState> step(KeyState state, Call call, Reply reply) {
        return state.after(call, reply);
    }

    @Override
    public KeyState stepUnseen(KeyState state, Call call) {
        return state.afterUnseen(call);
    }

    @Override
    public boolean changesNothing(Call call, Reply reply) {
        return !call.writes() || reply instanceof Reply.Refused;
    }
}
