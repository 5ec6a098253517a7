package dev.turnproof.engine.internal.log;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import java.util.List;

/** An event as it is stored: the public part and the private one. */
public record Entry(RunEvent event, JsonObject hidden) {
    private static final String PRIVATE = "private";

    static Entry read(StoredEvent stored) {
        JsonObject json = stored.json();
        return new Entry(
                RunEvent.fromJson(json), json.optional(PRIVATE, Json::asObject).orElse(JsonObject.EMPTY));
    }

    /** A terminal event closes its log. */
    public static EventBatch batch(List<Entry> entries) {
        return new EventBatch(
                entries.stream().map(Entry::stored).toList(),
                entries.get(entries.size() - 1).event().terminal());
    }

    public Payload payload() {
        return event.payload();
    }

    private StoredEvent stored() {
        return new StoredEvent(
                hidden.fields().isEmpty() ? event.toJson() : event.toJson().with(PRIVATE, hidden));
    }
}
