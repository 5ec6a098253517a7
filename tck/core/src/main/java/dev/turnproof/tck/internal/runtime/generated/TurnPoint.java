package dev.turnproof.tck.internal.runtime.generated;

import static dev.turnproof.tck.internal.runtime.generated.PlannedReply.calling;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import java.util.Locale;

/** The points of a turn at which something can happen to it, each with the replies that lead there. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
public enum TurnPoint {
    AFTER_THE_TURN(9),
    AFTER_A_TOOL_TURN(9, calling(LOOKUP)),
    AFTER_AN_APPROVED_TURN(9, calling(TRANSFER)),
    IN_A_REPLY(0, PlannedReply.TEXT.held(PlannedReply.Held.IN_TEXT)),
    BEFORE_A_CALL(0, calling(LOOKUP).held(PlannedReply.Held.IN_TEXT)),
    IN_A_TOOL(0, calling(LOOKUP, LOOKUP).held(PlannedReply.Held.IN_TOOL)),
    IN_THE_REPLY_TO_A_RESULT(0, calling(LOOKUP), PlannedReply.TEXT.held(PlannedReply.Held.IN_TEXT)),
    AT_AN_APPROVAL(0, calling(TRANSFER)),
    AT_A_QUESTION(0, calling(ASK_USER)),
    AT_A_SECOND_APPROVAL(1, calling(TRANSFER), calling(TRANSFER)),
    AT_THE_SECOND_CALL_OF_A_REPLY(1, calling(TRANSFER, TRANSFER)),
    AT_A_SECOND_QUESTION(1, calling(ASK_USER), calling(ASK_USER)),
    AT_THE_SECOND_QUESTION_OF_A_REPLY(1, calling(ASK_USER, ASK_USER)),
    AT_AN_APPROVAL_AFTER_A_QUESTION(1, calling(ASK_USER), calling(TRANSFER)),
    IN_AN_APPROVED_TOOL(1, calling(TRANSFER).held(PlannedReply.Held.IN_TOOL)),
    IN_THE_REPLY_TO_AN_APPROVAL(1, calling(TRANSFER), PlannedReply.TEXT.held(PlannedReply.Held.IN_TEXT)),
    IN_THE_REPLY_TO_AN_ANSWER(1, calling(ASK_USER), PlannedReply.TEXT.held(PlannedReply.Held.IN_TEXT)),
    /** It was sent while another turn is held, and is queued or refused. */
    BEHIND_ANOTHER_TURN(0),
    IN_A_REPLY_AFTER_ANOTHER_TURN(0, PlannedReply.TEXT.held(PlannedReply.Held.IN_TEXT));

    /** How many pauses come before it. */
    final int answers;

    final List<PlannedReply> replies;

    TurnPoint(int answers, PlannedReply... replies) {
        this.answers = answers;
        this.replies = List.of(replies);
    }

    /** Whether the turn is sent while another runs. */
    boolean comesSecond() {
        return this == BEHIND_ANOTHER_TURN || this == IN_A_REPLY_AFTER_ANOTHER_TURN;
    }

    /** Whether a turn is running there. */
    public boolean isHeld() {
        return comesSecond() || replies.stream().anyMatch(reply -> reply.held() != PlannedReply.Held.NOWHERE);
    }

    /** Whether the turn has waited for a person by then. */
    boolean pauses() {
        return replies.stream().flatMap(reply -> reply.calls().stream()).anyMatch(tool -> tool != LOOKUP);
    }

    boolean isWithinReachOf(RuntimeProbe probe) {
        return (!isHeld() || probe.has(Capability.CONCURRENT))
                && replies.stream()
                        .flatMap(reply -> reply.calls().stream())
                        .allMatch(tool -> probe.has(
                                tool == LOOKUP
                                        ? Feature.TOOLS
                                        : tool == TRANSFER ? Feature.APPROVALS : Feature.QUESTIONS));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
