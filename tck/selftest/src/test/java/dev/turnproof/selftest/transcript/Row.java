package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;

/** What a test store holds for one key. A deleted one stays, so that its version keeps rising. */
record Row(Key key, boolean exists, long version, List<Entry> entries, List<Entry> archive) {
    static Row none(Key key) {
        return new Row(key, false, 0, List.of(), List.of());
    }

    Row holding(List<Entry> entries) {
        return new Row(key, true, version + 1, entries, archive);
    }

    Row archiving(List<Entry> archive) {
        return new Row(key, exists, version, entries, archive);
    }

    Row at(long version) {
        return new Row(key, exists, version, entries, archive);
    }

    String encode() {
        return JsonObject.EMPTY
                .with("scope", JsonArray.of(key.scope(), Json::of))
                .with("id", key.id())
                .with("exists", exists)
                .with("version", version)
                .with("entries", TranscriptReply.of(entries).value())
                .with("archive", TranscriptReply.of(archive).value())
                .toString();
    }

    static Row decode(String text) {
        JsonObject json = JsonObject.parse(text);
        return new Row(
                new Key(TranscriptReply.of(json.array("scope")).ids(), json.string("id")),
                json.bool("exists"),
                json.integer("version"),
                TranscriptReply.of(json.array("entries")).entries(),
                TranscriptReply.of(json.array("archive")).entries());
    }
}
