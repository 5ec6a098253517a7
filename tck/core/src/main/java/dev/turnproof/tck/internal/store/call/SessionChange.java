package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;

/** An edit to a sample session. */
@FunctionalInterface
public interface SessionChange {
    JsonObject applyTo(JsonObject session);

    static Session apply(Session session, SessionChange... changes) {
        JsonObject json = session.json();
        for (SessionChange change : changes) {
            json = change.applyTo(json);
        }
        return changes.length == 0 ? session : Session.of(json);
    }

    static SessionChange field(String name, Json value) {
        return session -> session.with(name, value);
    }

    static SessionChange field(String name, String value) {
        return field(name, Json.of(value));
    }

    static SessionChange fields(JsonObject fields) {
        return session -> session.withAll(fields);
    }

    static SessionChange without(String name) {
        return session -> session.without(name);
    }

    static SessionChange named(String name) {
        return field("name", name);
    }

    static SessionChange pinned() {
        return field("pinned", Json.of(true));
    }

    static SessionChange archived() {
        return field("archivedAt", Samples.time(0));
    }

    static SessionChange inWorkspace(String workspaceId) {
        return field("workspaceId", workspaceId);
    }

    /** Whole seconds from the samples' time. */
    static SessionChange updatedAt(long seconds) {
        return field("updatedAt", Samples.time(seconds));
    }
}
