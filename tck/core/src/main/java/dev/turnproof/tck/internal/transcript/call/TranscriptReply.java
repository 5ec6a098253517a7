package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.transcript.Entry;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a call gave.
 *
 * @param value entries, ids, a number, true or false by the action; null for none
 * @param error what it threw instead
 */
public record TranscriptReply(Json value, @Nullable String error) {
    public static final TranscriptReply DONE = new TranscriptReply(JsonLiteral.NULL, null);

    public static TranscriptReply of(Json value) {
        return new TranscriptReply(value, null);
    }

    public static TranscriptReply of(List<Entry> entries) {
        return of(toJson(entries));
    }

    public static TranscriptReply failed(String error) {
        return new TranscriptReply(JsonLiteral.NULL, error);
    }

    public boolean isFailure() {
        return error != null;
    }

    /** The error on one line. Drivers quote the statement first and give the reason last, so a long one keeps both ends. */
    public String reason() {
        String line = String.valueOf(error).replaceAll("\\s+", " ");
        return line.length() <= 300 ? line : line.substring(0, 100) + " ... " + line.substring(line.length() - 200);
    }

    /** Whether a write was acknowledged. */
    public boolean isAccepted() {
        return !isFailure() && value != JsonLiteral.FALSE;
    }

    public List<Entry> entries() {
        return value.asArray()
                .mapObjects(json -> new Entry(
                        Message.fromJson(json),
                        json.stringOrNull("id"),
                        json.optional("time", time -> Instant.parse(time.asString()))
                                .orElse(null)));
    }

    public List<String> ids() {
        return value.asArray().items().stream().map(Json::asString).toList();
    }

    private static JsonArray toJson(List<Entry> entries) {
        return JsonArray.of(
                entries,
                entry -> entry.message()
                        .toJson()
                        .with("id", entry.id())
                        .with("time", Objects.toString(entry.time(), null)));
    }
}
