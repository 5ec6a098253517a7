package dev.turnproof.tck.runtime;

import dev.turnproof.api.run.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What the caller of a turn is told.
 *
 * @param text for a completed turn, the model's last reply, or all of the turn's replies joined
 * @param turnId with {@link Feature#EVENTS}, the id that the turn's events carry
 * @param questionId for a waiting turn, what {@link AgentRuntime#answer} needs to find it
 */
public record TurnEnd(
        Outcome outcome,
        String text,
        @Nullable String turnId,
        @Nullable String questionId) {
    public static TurnEnd completed(String text) {
        return new TurnEnd(Outcome.COMPLETED, text, null, null);
    }

    public static TurnEnd of(Outcome outcome) {
        return new TurnEnd(outcome, "", null, null);
    }

    public TurnEnd withOutcome(Outcome outcome) {
        return new TurnEnd(outcome, text, turnId, questionId);
    }
}
