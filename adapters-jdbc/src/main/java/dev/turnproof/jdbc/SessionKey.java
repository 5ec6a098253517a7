package dev.turnproof.jdbc;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Scope;

/** The first two key columns of every table. As an argument of {@link Sql} it fills two parameters. */
record SessionKey(Scope scope, String sessionId) {
    static final String WHERE = " WHERE scope = ? AND session_id = ?";

    SessionKey {
        Ids.require("session id", sessionId);
    }

    /** Names a run in a wake-up signal. A collision wakes a reader for nothing, which is allowed. */
    int signal(String runId) {
        return (scope.id() + '\n' + sessionId + '\n' + runId).hashCode();
    }
}
