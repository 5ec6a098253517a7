package dev.turnproof.tck.internal.store.pipe;

import static dev.turnproof.tck.internal.store.pipe.ScopedPipe.about;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import java.util.Optional;

record PipeSessions(ScopedPipe pipe) implements SessionRepository {
    @Override
    public long create(Session session) {
        return write("session.create", session, JsonObject.EMPTY);
    }

    @Override
    public Optional<StoredSession> read(String sessionId) {
        return pipe.call("session.read", sessionId, about(sessionId), PipeSessions::stored);
    }

    @Override
    public Optional<StoredSession> readHead(String sessionId) {
        String op = "session.readHead";
        return pipe.optional(
                op,
                () -> pipe.call(op, sessionId, about(sessionId), PipeSessions::stored),
                () -> SessionRepository.super.readHead(sessionId));
    }

    @Override
    public long update(Session session, long expectedRevision) {
        return write("session.update", session, expecting(expectedRevision));
    }

    @Override
    public long append(Session addition, long expectedRevision) {
        String op = "session.append";
        return pipe.optional(
                op,
                () -> write(op, addition, expecting(expectedRevision)),
                () -> SessionRepository.super.append(addition, expectedRevision));
    }

    @Override
    public void delete(String sessionId, long expectedRevision) {
        pipe.run("session.delete", sessionId, about(sessionId).withAll(expecting(expectedRevision)));
    }

    @Override
    public CatalogPage list(CatalogQuery query) {
        JsonObject fields = JsonObject.EMPTY
                .with("limit", query.limit())
                .with("cursor", query.cursor())
                .with("workspaceId", query.workspaceId())
                .with("archived", query.archived() == null ? null : Json.of(query.archived()));
        return pipe.call("session.list", "", fields, answer -> {
            JsonObject page = answer.asObject();
            return new CatalogPage(
                    page.array("entries").mapObjects(PipeSessions::entry),
                    page.has("nextCursor") ? page.string("nextCursor") : null);
        });
    }

    private long write(String op, Session session, JsonObject fields) {
        return pipe.call(
                op,
                session.id(),
                fields.with("session", session.json()),
                ok -> ok.asObject().integer("revision"));
    }

    private static JsonObject expecting(long revision) {
        return JsonObject.EMPTY.with("expectedRevision", revision);
    }

    private static Optional<StoredSession> stored(Json answer) {
        if (answer == JsonLiteral.NULL) {
            return Optional.empty();
        }
        JsonObject found = answer.asObject();
        return Optional.of(new StoredSession(Session.of(found.object("session")), found.integer("revision")));
    }

    /** The record would hide a surplus field or a null, which the contract forbids. */
    private static CatalogEntry entry(JsonObject json) {
        CatalogEntry entry = CatalogEntry.fromJson(json);
        Difference.between("entry", entry.toJson(), json).ifPresent(difference -> {
            throw new JsonException(difference);
        });
        return entry;
    }
}
