package dev.turnproof.tck.internal.harness.evidence;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One line of a failure's history. Put a subject's text through {@link Show}.
 *
 * @param actor who made the call, such as a scope or an instance
 * @param observed what came back; empty for a step such as a restart
 * @param expected what should have, on the step that went wrong
 */
public record Step(
        String actor,
        String call,
        String observed,
        @Nullable String expected) {
    public Step(String actor, String call, String observed) {
        this(actor, call, observed, null);
    }

    public Step expecting(String expected) {
        return new Step(actor, call, observed, expected);
    }

    Step map(UnaryOperator<String> text) {
        return new Step(
                text.apply(actor),
                text.apply(call),
                text.apply(observed),
                expected == null ? null : text.apply(expected));
    }
}
