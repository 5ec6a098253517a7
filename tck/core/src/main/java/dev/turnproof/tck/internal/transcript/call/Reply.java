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
public record Reply(Json value, @Nullable String error) {
    public static final Reply DONE = new Reply(JsonLiteral.NULL, null);

    public static Reply of(Json value) {
        return new Reply(value, null);
    }

    public static Reply of(List<Entry> entries) {
        return of(toJson(entries));
    }

    public static Reply failed(String error) {
        return new Reply(JsonLiteral.NULL, error);
    }

    public boolean isFailure() {
        return error != null;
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

    static JsonArray toJson(List<Entry> entries) {
        return JsonArray.of(
                entries,
                entry -> entry.message()
                        .toJson()
                        .with("id", entry.id())
                        .with("time", Objects.toString(entry.time(), null)));
    }
}
