package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import java.util.Base64;

/** A planned call in a saved case. It has the operation's name and fields of the pipe protocol. */
final class ScopedCallJson {
    private ScopedCallJson() {}

    static JsonObject write(ScopedCall planned) {
        JsonObject json = fields(planned.call())
                .with("scope", planned.scope().id())
                .with("sessionId", planned.call().sessionId());
        ScopedCall.Reference reference = planned.reference();
        return reference == null ? json : json.with("back", reference.back()).with("offset", reference.offset());
    }

    private static JsonObject fields(StoreCall call) {
        JsonObject json = JsonObject.EMPTY.with("op", operation(call));
        json = call instanceof SessionCall.Save save
                ? json.with("session", save.session().json())
                : json;
        json = call instanceof SessionCall.Conditional write
                ? json.with("expectedRevision", write.expectedRevision())
                : json;
        if (call instanceof SessionCall.Listing listing) {
            CatalogQuery query = listing.query();
            return json.with("limit", query.limit())
                    .with("cursor", query.cursor())
                    .with("workspaceId", query.workspaceId())
                    .with("archived", query.archived() == null ? null : Json.of(query.archived()));
        }
        if (call instanceof EventCall.Append append) {
            return json.with("runId", append.runId())
                    .with("events", JsonArray.of(append.batch().events(), StoredEvent::json))
                    .with("close", append.batch().close());
        }
        if (call instanceof EventCall.Read read) {
            return json.with("runId", read.runId())
                    .with("afterSeq", read.afterSeq())
                    .with("limit", read.limit());
        }
        if (call instanceof ArtifactCall.Put put) {
            return json.with("artifact", put.stored().artifact().json())
                    .with(
                            "content",
                            Base64.getEncoder().encodeToString(put.stored().content()));
        }
        return call instanceof ArtifactCall.Read read ? json.with("artifactId", read.artifactId()) : json;
    }

    private static String operation(StoreCall call) {
        String port = call.port().toString();
        String verb = call instanceof SessionCall.Read read && read.headOnly()
                ? "readHead"
                : call instanceof SessionCall.Append ? "append" : StoreWording.verb(call);
        return port.substring(0, port.length() - 1) + "." + verb;
    }

    static ScopedCall read(JsonObject json) {
        return new ScopedCall(
                new Scope(json.string("scope")),
                call(json, json.string("sessionId")),
                json.has("back")
                        ? new ScopedCall.Reference(Math.toIntExact(json.integer("back")), json.integer("offset"))
                        : null);
    }

    private static StoreCall call(JsonObject json, String id) {
        return switch (json.string("op")) {
            case "session.create" -> new SessionCall.Create(Session.of(json.object("session")));
            case "session.update" ->
                new SessionCall.Update(Session.of(json.object("session")), json.integer("expectedRevision"));
            case "session.append" ->
                new SessionCall.Append(Session.of(json.object("session")), json.integer("expectedRevision"));
            case "session.delete" -> new SessionCall.Delete(id, json.integer("expectedRevision"));
            case "session.read" -> new SessionCall.Read(id);
            case "session.readHead" -> new SessionCall.Read(id, true);
            case "session.list" ->
                new SessionCall.Listing(new CatalogQuery(
                        Math.toIntExact(json.integer("limit")),
                        json.stringOrNull("cursor"),
                        json.stringOrNull("workspaceId"),
                        json.optional("archived", Json::asBoolean).orElse(null)));
            case "event.append" ->
                new EventCall.Append(
                        id,
                        json.string("runId"),
                        new EventBatch(json.array("events").mapObjects(StoredEvent::new), json.bool("close")));
            case "event.read" ->
                new EventCall.Read(
                        id, json.string("runId"), json.integer("afterSeq"), Math.toIntExact(json.integer("limit")));
            case "event.purge" -> new EventCall.Purge(id);
            case "artifact.put" ->
                new ArtifactCall.Put(
                        id,
                        new StoredArtifact(
                                new Artifact(json.object("artifact")),
                                Base64.getDecoder().decode(json.string("content"))));
            case "artifact.read" -> new ArtifactCall.Read(id, json.string("artifactId"));
            case "artifact.list" -> new ArtifactCall.Listing(id);
            case "artifact.purge" -> new ArtifactCall.Purge(id);
            default -> throw new JsonException("a store has no operation " + json.string("op"));
        };
    }
}
