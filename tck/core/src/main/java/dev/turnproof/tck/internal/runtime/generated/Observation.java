package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.internal.runtime.conversation.Fact;
import java.util.List;

/**
 * How things stand after a call.
 *
 * @param facts all that has happened in the conversation so far
 * @param words what the call came to
 * @param posture of the session that it was about
 * @param isPending whether the call itself has not returned yet
 */
record Observation(List<Fact> facts, String words, Posture posture, boolean isPending) {
    static final String LEFT_OUT = "(does not apply)";

    enum Posture {
        IDLE,
        HELD,
        AWAITS_APPROVAL,
        AWAITS_ANSWER
    }
}
