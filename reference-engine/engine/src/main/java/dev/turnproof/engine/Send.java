package dev.turnproof.engine;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.engine.internal.config.Sizes;
import org.jspecify.annotations.Nullable;

/**
 * A prompt for a session.
 *
 * @param prompt up to 4 MiB, or absent for the session's last prompt
 * @param requestId makes the command safe to repeat, on any engine and after a restart
 */
public record Send(
        String sessionId, @Nullable String prompt, @Nullable String requestId) {
    public Send {
        Ids.require("session id", sessionId);
        if (prompt != null && Sizes.requireMessage("prompt", prompt).isEmpty()) {
            throw new RejectedException("the prompt is empty");
        }
        if (requestId != null) {
            Ids.require("request id", requestId);
        }
    }

    public static Send of(String sessionId, String prompt) {
        return new Send(sessionId, requireNonNull(prompt, "prompt"), null);
    }

    /** Submits the session's last prompt once more. */
    public static Send again(String sessionId) {
        return new Send(sessionId, null, null);
    }

    public Send withRequestId(@Nullable String requestId) {
        return new Send(sessionId, prompt, requestId);
    }
}
