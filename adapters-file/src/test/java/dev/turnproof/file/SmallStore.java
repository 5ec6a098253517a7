package dev.turnproof.file;

import static dev.turnproof.file.Samples.SCOPE;
import static dev.turnproof.file.Samples.artifact;
import static dev.turnproof.file.Samples.batch;
import static dev.turnproof.file.Samples.session;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A store with every kind of file and frame. The stored formats were written from it, so it must not change. */
final class SmallStore {
    static final String LIST = "list sessions";

    static final Map<String, Function<Store, Object>> READS = new TreeMap<>(Map.of(
            "session a",
            store -> store.sessions(SCOPE).read("a").map(StoredSession::session),
            "session b",
            store -> store.sessions(SCOPE).read("b").map(StoredSession::session),
            "head a",
            store -> store.sessions(SCOPE).readHead("a").map(StoredSession::session),
            "deleted session",
            store -> store.sessions(SCOPE).read("gone"),
            "run",
            store -> store.events(SCOPE).read("a", "r", 0, 100),
            "part of run",
            store -> store.events(SCOPE).read("a", "r", 4, 3),
            "artifact",
            store -> store.artifacts(SCOPE).read("a", "y"),
            "list artifacts",
            store -> store.artifacts(SCOPE).list("a"),
            LIST,
            store -> store.sessions(SCOPE).list(CatalogQuery.first(10)).entries().stream()
                    .map(CatalogEntry::summary)
                    .toList()));

    private SmallStore() {}

    /** Writes the store into the given directory, to be kept as the sample of a new format. */
    public static void main(String[] arguments) {
        try (var store = FileStore.open(Path.of(arguments[0]))) {
            fill(store);
        }
    }

    static <S extends Store> S fill(S store) {
        var sessions = store.sessions(SCOPE);
        long revision = sessions.create(session("a", "first", "héllo \uD83D\uDE42"));
        revision = sessions.append(session("a", "second", "\0", "\uD800"), revision);
        sessions.append(
                session("a", "third", "last")
                        .withItems(SessionList.HISTORY, List.of(Json.parse("{\"n\":9007199254740993}")))
                        .withItems(SessionList.TURNS, List.of(Json.of(true))),
                revision);
        sessions.create(Session.of(session("b", "long ".repeat(250)).json().with("workspaceId", "w")));
        sessions.delete("gone", sessions.update(session("gone", "again"), sessions.create(session("gone", "once"))));
        for (int i = 0; i < 7; i++) {
            store.events(SCOPE).append("a", "r", batch(2L * i + 1, 2, "batch " + i, i == 6));
        }
        store.artifacts(SCOPE).put("a", artifact("y"), new byte[] {0, -1, 10, 13});
        store.artifacts(SCOPE).put("a", artifact("x"), new byte[0]);
        return store;
    }
}
