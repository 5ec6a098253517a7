package dev.turnproof.tck.runtime;

import java.util.Locale;

/**
 * One event of a session, reduced to what every runtime has.
 *
 * @param cursor opaque to the kit; it names this event within its session for good
 * @param turnId the same for all events of a turn, also after the turn has waited
 * @param text what the {@link Kind} says
 */
public record Activity(String cursor, String turnId, Kind kind, String text) {
    /** {@code toString()} is the spelling in the pipe protocol and in stories. */
    public enum Kind {
        /** A new piece of a reply. */
        TEXT,
        /** The text is the tool's name. */
        TOOL_CALL,
        TOOL_RESULT,
        /** The turn waits for a person. */
        WAITING,
        /** The turn is over, and the text is its outcome. */
        ENDED,
        OTHER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
