package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One call on a transcript store. The key of a list has an empty id.
 *
 * @param number the count, page size, time in milliseconds, version or number of a loaded copy, where the action takes one
 */
public record TranscriptCall(Action action, Key key, List<Entry> entries, long number, Demand demand) {
    public TranscriptCall {
        entries = List.copyOf(entries);
    }

    public static TranscriptCall of(Action action, Key key) {
        return new TranscriptCall(action, action == Action.LIST ? key.withId("") : key, List.of(), 0, Demand.USUAL);
    }

    public TranscriptCall with(Action action) {
        return new TranscriptCall(action, key, entries, number, demand);
    }

    public TranscriptCall with(Key key) {
        return new TranscriptCall(action, key, entries, number, demand);
    }

    public TranscriptCall with(List<Entry> entries) {
        return new TranscriptCall(action, key, entries, number, demand);
    }

    public TranscriptCall with(long number) {
        return new TranscriptCall(action, key, entries, number, demand);
    }

    public TranscriptCall with(Demand demand) {
        return new TranscriptCall(action, key, entries, number, demand);
    }

    public TranscriptCall withEach(UnaryOperator<Entry> change) {
        return with(entries.stream().map(change).toList());
    }

    public TranscriptCall refusable() {
        return with(Demand.REFUSABLE);
    }

    public boolean writes() {
        return switch (action) {
            case CREATE, DELETE, SAVE, APPEND, APPEND_HELD, SAVE_IF, SAVE_AND_SPOIL, CHANGE_STATE -> true;
            case LOAD, LIST, LATEST, PAGES, HOLD, VERSION, ARCHIVED, LOAD_AND_SPOIL, STATE, SINCE, FIND -> false;
        };
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("action", action.name())
                .with("scope", JsonArray.of(key.scope(), Json::of))
                .with("key", key.id())
                .with("entries", TranscriptReply.of(entries).value())
                .with("number", number)
                .with("demand", demand.name());
    }

    public static TranscriptCall fromJson(JsonObject json) {
        return new TranscriptCall(
                Action.valueOf(json.string("action")),
                new Key(TranscriptReply.of(json.array("scope")).ids(), json.string("key")),
                TranscriptReply.of(json.array("entries")).entries(),
                json.integer("number"),
                Demand.valueOf(json.string("demand")));
    }
}
