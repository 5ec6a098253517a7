package dev.turnproof.selftest.store;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.util.Optional;

/** A stored session, or the tombstone that keeps a deleted one's revision. */
record Row(Optional<JsonObject> body, long revision) {
    Row(JsonObject body, long revision) {
        this(Optional.of(body), revision);
    }

    static Row tombstone(long revision) {
        return new Row(Optional.empty(), revision);
    }

    boolean isLive() {
        return body.isPresent();
    }

    StoredSession decode() {
        try {
            return new StoredSession(Session.of(body.orElseThrow()), revision);
        } catch (RejectedException e) {
            throw new CorruptRecordException("a stored session is damaged", e);
        }
    }
}
