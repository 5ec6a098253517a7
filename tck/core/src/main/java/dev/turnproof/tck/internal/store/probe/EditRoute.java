package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.session.Session;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;

/** The two ways to change a session's fields and leave its lists alone. What holds for one holds for the other. */
public enum EditRoute {
    UPDATE,
    /** With no items. */
    APPEND;

    SessionCall.Save write(Session stored, long revision, SessionChange... changes) {
        return this == UPDATE
                ? new SessionCall.Update(SessionChange.apply(stored, changes), revision)
                : new SessionCall.Append(SessionChange.apply(stored.head(), changes), revision);
    }
}
