package dev.turnproof.tck.runtime.engine.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.run.Failure;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.tck.evidence.Difference;
import dev.turnproof.tck.evidence.Violation;
import java.util.Optional;

/** Checks on what the engine returns. */
public final class Results {
    private Results() {}

    public static TurnResult expectOutcome(TurnResult result, Outcome outcome) {
        assertThat(result.outcome())
                .as("the outcome of the turn, whose failure is %s", result.failure())
                .isEqualTo(outcome);
        return result;
    }

    public static TurnResult expectFailure(TurnResult result, FailureCode code) {
        assertThat(Optional.ofNullable(result.failure()).map(Failure::code))
                .as("the failure code of the turn")
                .contains(code);
        return expectOutcome(result, code.outcome());
    }

    public static void expectSession(Conversation observed, Conversation expected) {
        Difference.between("session", expected.toJson(), observed.toJson()).ifPresent(difference -> {
            throw new Violation("The " + difference + ".");
        });
    }
}
