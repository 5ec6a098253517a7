package dev.turnproof.engine;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.internal.config.Sizes;
import org.jspecify.annotations.Nullable;

/**
 * An answer for a parked run.
 *
 * @param requestId makes the command safe to repeat, on any engine and after a restart
 */
public record Reply(
        RunRef run,
        String interactionId,
        Answer answer,
        @Nullable String requestId) {
    public Reply {
        if (answer.text() != null) {
            Sizes.requireMessage("answer", answer.text());
        }
        if (requestId != null) {
            Ids.require("request id", requestId);
        }
    }

    public static Reply to(RunRef run, String interactionId, Answer answer) {
        return new Reply(run, interactionId, answer, null);
    }

    public Reply withRequestId(@Nullable String requestId) {
        return new Reply(run, interactionId, answer, requestId);
    }
}
