package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;

/** An edit to a sample session. */
@FunctionalInterface
public interface Change {
    JsonObject applyTo(JsonObject session);

    static Session apply(Session session, Change... changes) {
        JsonObject json = session.json();
        for (Change change : changes) {
            json = change.applyTo(json);
        }
        return changes.length == 0 ? session : Session.of(json);
    }

    static Change field(String name, Json value) {
        return session -> session.with(name, value);
    }

    static Change field(String name, String value) {
        return field(name, Json.of(value));
    }

    static Change fields(JsonObject fields) {
        return session -> session.withAll(fields);
    }

    static Change without(String name) {
        return session -> session.without(name);
    }

    static Change named(String name) {
        return field("name", name);
    }

    static Change pinned() {
        return field("pinned", Json.of(true));
    }

    static Change archived() {
        return field("archivedAt", Samples.time(0));
    }

    static Change inWorkspace(String workspaceId) {
        return field("workspaceId", workspaceId);
    }

    /** Whole seconds from the samples' time. */
    static Change updatedAt(long seconds) {
        return field("updatedAt", Samples.time(seconds));
    }
}
