package dev.turnproof.tck.internal.harness.evidence;

import java.util.function.UnaryOperator;

/**
 * One call on the timeline of a race or a crash.
 *
 * @param lane the thread or process that made it
 * @param startNanos from any origin that all spans of the timeline share
 */
public record Span(String lane, String call, String observed, long startNanos, long endNanos, Kind kind) {
    /** How a span is drawn. */
    public enum Kind {
        ANSWERED,
        /** No order of the calls explains this answer. */
        IMPOSSIBLE,
        /** The answer never came, so the call may or may not have happened. */
        UNKNOWN,
        /** The moment of a kill. */
        KILL
    }

    Span map(UnaryOperator<String> text) {
        return new Span(text.apply(lane), text.apply(call), text.apply(observed), startNanos, endNanos, kind);
    }
}
