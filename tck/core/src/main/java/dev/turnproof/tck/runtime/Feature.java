package dev.turnproof.tck.runtime;

import java.util.Locale;

/** What a runtime can do beyond plain turns. A rule that needs what is not claimed is not applicable. */
public enum Feature {
    /** It keeps scopes apart. */
    SCOPES,
    /** It runs the tool {@code lookup}. */
    TOOLS,
    /** A call of {@code transfer} makes the turn wait until it is approved or denied. */
    APPROVALS,
    /** A call of {@code ask_user} makes the turn wait, and the answer becomes the call's result. */
    QUESTIONS,
    CANCEL,
    /** It keeps a session's events, and gives them after a cursor. */
    EVENTS,
    /** It stores how each turn ended. */
    OUTCOMES,
    /** A send that repeats a request id is the same turn. */
    REQUEST_IDS;

    /** The spelling in the pipe protocol. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
