package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stretch of a turn: from its send, or from one of its pauses, until it next waits or ends. */
final class TurnLeg {
    final TurnRecord turn;

    /** What the leg waits for at first; none for a turn's first leg. */
    Fact.Question question;

    final ModelStep.@Nullable AskedCall call;

    /** Those that may have taken effect. There are several only if they were given at the same time. */
    final List<Answer> answers = new ArrayList<>();

    /** The answers to its question that came from another scope, by their positions. */
    final Set<Integer> strangersAnswers = new HashSet<>();

    int callersWaiting;
    boolean hasWorked;

    /** Whether another command was under way on the session, which is reason enough to refuse one. */
    boolean contended;

    /** The most telling of the endings that its callers have had so far. */
    Fact.@Nullable Told best;

    TurnLeg(TurnRecord turn, Fact.Question question, ModelStep.@Nullable AskedCall call) {
        this.turn = turn;
        this.question = question;
        this.call = call;
    }

    boolean takes(Answer answer) {
        return call != null && call.is(TestTool.ASK_USER) == (answer.text() != null) && !hasWorked;
    }
}
