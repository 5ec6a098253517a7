package dev.turnproof.jdbc;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionSummary;
import java.time.Instant;
import java.util.List;

final class Samples {
    static final Scope SCOPE = new Scope("acme");
    /** Text that does not fit one row. */
    static final String HUGE = "x".repeat(Parts.BYTES + 1);

    private Samples() {}

    static Session session(String id, String... history) {
        Instant time = Instant.parse("2027-01-02T03:04:05.678Z");
        return Session.of(new SessionSummary(id, "A chat", "reusable", null, false, null, time, time)
                .toJson()
                .with("history", JsonArray.of(List.of(history), Json::of)));
    }

    static Session with(Session session, String field, String value) {
        return Session.of(session.json().with(field, value));
    }

    static EventBatch event(long seq) {
        return event(seq, "a delta", false);
    }

    static EventBatch event(long seq, String text, boolean close) {
        return new EventBatch(
                List.of(new StoredEvent(JsonObject.EMPTY.with("seq", seq).with("text", text))), close);
    }

    static Artifact artifact(String id) {
        return new Artifact(JsonObject.EMPTY.with("id", id));
    }
}
