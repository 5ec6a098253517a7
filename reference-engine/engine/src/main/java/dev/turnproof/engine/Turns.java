package dev.turnproof.engine;

import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.host.Host;
import org.jspecify.annotations.Nullable;

/**
 * Commands that block until the turn ends or parks. The host's observers are called on the calling thread. If no ending
 * can be confirmed, the call throws {@code unconfirmed} with the run's id, and the run may go on.
 */
public interface Turns {
    default TurnResult submit(String sessionId, String prompt) {
        return submit(Send.of(sessionId, prompt));
    }

    TurnResult submit(Send send);

    /** A busy session refuses with {@code session_busy}, which names its active run. */
    TurnResult submit(Send send, Host host);

    /** Submits the session's last prompt again. An empty session refuses with {@code nothing_to_continue}. */
    default TurnResult continueTurn(String sessionId) {
        return submit(Send.again(sessionId));
    }

    default TurnResult continueTurn(String sessionId, @Nullable String prompt, Host host) {
        return submit(new Send(sessionId, prompt, null), host);
    }

    TurnResult answer(Reply reply);

    TurnResult answer(Reply reply, Host host);

    /** Waits for the turn that this run belongs to, on whichever engine it executes. */
    TurnResult await(RunRef run);
}
