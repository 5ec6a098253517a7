package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * All that a store keeps. A session's logs are one value, and so are its artifacts, which makes every call one write.
 *
 * @param logs each whole log by its run
 * @param shelves each artifact by its id, in the order of the puts
 */
record Tables(Table<Row> sessions, Table<Map<String, EventPage>> logs, Table<Map<String, StoredArtifact>> shelves) {
    static Tables inMemory() {
        return new Tables(new Table.InMemory<>(), new Table.InMemory<>(), new Table.InMemory<>());
    }

    static Tables onFiles(Path root, SoundStore store) {
        return new Tables(
                new FileTable<>(root.resolve("sessions"), store, Tables::encodeRow, Tables::decodeRow),
                ofMaps(root.resolve("logs"), store, Tables::encodeLog, Tables::decodeLog),
                ofMaps(root.resolve("shelves"), store, Tables::encodeArtifact, Tables::decodeArtifact));
    }

    private static <V> Table<Map<String, V>> ofMaps(
            Path directory, SoundStore store, Function<V, Json> encode, Function<JsonObject, V> decode) {
        return new FileTable<>(
                directory,
                store,
                values -> JsonObject.of(convert(values, encode)),
                json -> convert(json.asObject().fields(), value -> decode.apply(value.asObject())));
    }

    private static <A, B> Map<String, B> convert(Map<String, A> values, Function<A, B> conversion) {
        var converted = new LinkedHashMap<String, B>();
        values.forEach((name, value) -> converted.put(name, conversion.apply(value)));
        return converted;
    }

    private static Json encodeRow(Row row) {
        return JsonObject.EMPTY
                .with("revision", row.revision())
                .with("body", row.body().orElse(null));
    }

    private static Row decodeRow(Json json) {
        return new Row(
                json.asObject().optional("body", Json::asObject),
                json.asObject().integer("revision"));
    }

    private static Json encodeLog(EventPage log) {
        return JsonObject.EMPTY
                .with("events", JsonArray.of(log.events(), StoredEvent::json))
                .with("lastSeq", log.lastSeq())
                .with("closed", log.closed());
    }

    private static EventPage decodeLog(JsonObject json) {
        return new EventPage(
                json.array("events").mapObjects(StoredEvent::new), json.integer("lastSeq"), json.bool("closed"));
    }

    private static Json encodeArtifact(StoredArtifact stored) {
        return JsonObject.EMPTY
                .with("artifact", stored.artifact().json())
                .with("content", Base64.getEncoder().encodeToString(stored.content()));
    }

    private static StoredArtifact decodeArtifact(JsonObject json) {
        return new StoredArtifact(
                new Artifact(json.object("artifact")), Base64.getDecoder().decode(json.string("content")));
    }
}
