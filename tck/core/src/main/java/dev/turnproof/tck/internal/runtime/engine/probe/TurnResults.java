package dev.turnproof.tck.internal.runtime.engine.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.run.Failure;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.util.Optional;

/** Checks on what the engine returns and throws. */
public final class TurnResults {
    private TurnResults() {}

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

    /** Expects the call to be refused with this code, and gives what it threw. */
    public static Throwable expectRefusal(String code, Runnable call) {
        Throwable error =
                errorOf(call).orElseThrow(() -> new Violation("The last call succeeded. Expected: " + code + "."));
        assertThat(EngineRefusal.codeOf(error)).as("the code of the refusal").isEqualTo(code);
        return error;
    }

    public static Optional<Throwable> errorOf(Runnable call) {
        try {
            call.run();
            return Optional.empty();
        } catch (EngineRefusal refusal) {
            return Optional.ofNullable(refusal.getCause());
        }
    }

    public static void expectSession(Conversation observed, Conversation expected) {
        Difference.between("session", expected.toJson(), observed.toJson()).ifPresent(difference -> {
            throw new Violation("The " + difference + ".");
        });
    }
}
