package dev.turnproof.engine.internal.session;

import dev.turnproof.api.conversation.EngineException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Scope;

/** Names a session. */
public record SessionRef(Scope scope, String id) {
    public SessionRef {
        Ids.require("session id", id);
    }

    public EngineException notFound() {
        return new EngineException(EngineException.Code.SESSION_NOT_FOUND, "there is no session \"" + id + "\"");
    }
}
