package dev.turnproof.engine.internal.session;

import dev.turnproof.api.session.Session;

/** What one write adds to a session's lists. */
public sealed interface Addition permits Transcript, LoggedTurn {
    /** The head with the added items in it. */
    Session into(Head head);
}
