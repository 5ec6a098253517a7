package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;

/**
 * One call on a transcript store.
 *
 * @param number the count, page size, version or handle, where the action takes one
 */
public record Call(Action action, Key key, List<Entry> entries, long number) {
    public Call {
        entries = List.copyOf(entries);
    }

    public static Call of(Action action, Key key) {
        return new Call(action, key, List.of(), 0);
    }

    public Call with(List<Entry> entries) {
        return new Call(action, key, entries, number);
    }

    public Call with(long number) {
        return new Call(action, key, entries, number);
    }

    JsonObject toJson() {
        return JsonObject.EMPTY
                .with("action", action.name())
                .with("scope", JsonArray.of(key.scope(), Json::of))
                .with("key", key.id())
                .with("entries", Reply.toJson(entries))
                .with("number", number);
    }

    static Call fromJson(JsonObject json) {
        return new Call(
                Action.valueOf(json.string("action")),
                new Key(new Reply(json.array("scope"), null).ids(), json.string("key")),
                new Reply(json.array("entries"), null).entries(),
                json.integer("number"));
    }
}
