package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a send or an answer came to.
 *
 * @param end absent if the call threw, which counts as refused or failed
 * @param error what it threw
 */
public record TurnReport(String call, @Nullable TurnEnd end, String error) {
    public Outcome outcome() {
        return end == null ? Outcome.FAILED : end.outcome();
    }

    public boolean succeeded() {
        return outcome() == Outcome.COMPLETED;
    }

    public String text() {
        return end == null ? "" : end.text();
    }

    public TurnReport is(Outcome... allowed) {
        if (!List.of(allowed).contains(outcome())) {
            throw unexpected(Arrays.stream(allowed).map(Outcome::toString).collect(Collectors.joining(" or ")));
        }
        return this;
    }

    /** The turn is over, or never began, and nothing about it looks like success. */
    public TurnReport isNoSuccess() {
        if (succeeded() || outcome() == Outcome.WAITING) {
            throw unexpected("an ending that is no success");
        }
        return this;
    }

    /** The call threw, or failed without naming a turn. */
    boolean mayBeRefusal() {
        return end == null || (end.outcome() == Outcome.FAILED && end.turnId() == null);
    }

    public TurnReport isRefused() {
        if (!mayBeRefusal()) {
            throw unexpected("a refusal");
        }
        return this;
    }

    /** Completed, with this as the last of its text. */
    public TurnReport says(String reply) {
        if (!succeeded() || !text().endsWith(reply)) {
            throw unexpected("completed with " + Show.text(reply));
        }
        return this;
    }

    Violation unexpected(String expected) {
        return new Violation("The call " + call + " came to: " + this + ". Expected: " + expected + ".");
    }

    @Override
    public String toString() {
        if (end == null) {
            return error;
        }
        return succeeded()
                ? "completed with " + Show.text(end.text())
                : end.outcome().toString();
    }
}
