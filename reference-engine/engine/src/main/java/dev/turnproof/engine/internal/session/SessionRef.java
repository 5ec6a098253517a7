package dev.turnproof.engine.internal.session;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.error.EngineException;

/** Names a session. */
public record SessionRef(Scope scope, String id) {
    public SessionRef {
        Ids.require("session id", id);
    }

    public EngineException notFound() {
        return new EngineException(EngineException.Code.SESSION_NOT_FOUND, "there is no session \"" + id + "\"");
    }
}
