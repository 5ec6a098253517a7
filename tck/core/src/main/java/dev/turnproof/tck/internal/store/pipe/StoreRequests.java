package dev.turnproof.tck.internal.store.pipe;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import java.util.Optional;

/** Carries out one request of the pipe protocol on a store. */
record StoreRequests(Store store, JsonObject request) {
    Json answer() {
        return switch (request.string("op")) {
            case "session.create" -> revision(sessions().create(session()));
            case "session.read" -> stored(sessions().read(sessionId()));
            case "session.readHead" -> stored(sessions().readHead(sessionId()));
            case "session.update" -> revision(sessions().update(session(), expectedRevision()));
            case "session.append" -> revision(sessions().append(session(), expectedRevision()));
            case "session.delete" -> done(() -> sessions().delete(sessionId(), expectedRevision()));
            case "session.list" -> listSessions();
            case "event.append" -> done(this::appendEvents);
            case "event.read" -> readEvents();
            case "event.purge" -> done(() -> events().purge(sessionId()));
            case "artifact.put" -> done(this::putArtifact);
            case "artifact.read" ->
                artifacts()
                        .read(sessionId(), request.string("artifactId"))
                        .<Json>map(PipeArtifacts::toJson)
                        .orElse(JsonLiteral.NULL);
            case "artifact.list" ->
                JsonObject.EMPTY.with("artifacts", JsonArray.of(artifacts().list(sessionId()), Artifact::json));
            case "artifact.purge" -> done(() -> artifacts().purge(sessionId()));
            default -> throw PipeRefusal.of("unsupported");
        };
    }

    private Json listSessions() {
        CatalogPage page = sessions()
                .list(new CatalogQuery(
                        limit(),
                        request.stringOrNull("cursor"),
                        request.stringOrNull("workspaceId"),
                        request.optional("archived", Json::asBoolean).orElse(null)));
        return JsonObject.EMPTY
                .with("entries", JsonArray.of(page.entries(), CatalogEntry::toJson))
                .with("nextCursor", page.nextCursor());
    }

    private void appendEvents() {
        var batch = new EventBatch(request.array("events").mapObjects(StoredEvent::new), request.bool("close"));
        events().append(sessionId(), request.string("runId"), batch);
    }

    private Json readEvents() {
        EventPage page = events().read(sessionId(), request.string("runId"), request.integer("afterSeq"), limit());
        return JsonObject.EMPTY
                .with("events", JsonArray.of(page.events(), StoredEvent::json))
                .with("lastSeq", page.lastSeq())
                .with("closed", page.closed());
    }

    private void putArtifact() {
        StoredArtifact given = PipeArtifacts.fromJson(request);
        artifacts().put(sessionId(), given.artifact(), given.content());
    }

    private static Json done(Runnable write) {
        write.run();
        return JsonObject.EMPTY;
    }

    private static JsonObject revision(long revision) {
        return JsonObject.EMPTY.with("revision", revision);
    }

    private static Json stored(Optional<StoredSession> found) {
        return found.<Json>map(stored -> revision(stored.revision())
                        .with("session", stored.session().json()))
                .orElse(JsonLiteral.NULL);
    }

    private SessionRepository sessions() {
        return store.sessions(scope());
    }

    private EventLog events() {
        return store.events(scope());
    }

    private ArtifactRepository artifacts() {
        return store.artifacts(scope());
    }

    private Scope scope() {
        return new Scope(request.string("scope"));
    }

    private String sessionId() {
        return request.string("sessionId");
    }

    private Session session() {
        return Session.of(request.object("session"));
    }

    private long expectedRevision() {
        return request.integer("expectedRevision");
    }

    private int limit() {
        return Math.toIntExact(request.integer("limit"));
    }
}
