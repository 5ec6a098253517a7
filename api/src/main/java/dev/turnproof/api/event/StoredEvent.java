package dev.turnproof.api.event;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.util.function.Supplier;

/** An event as a store sees it: a JSON document of which it reads only {@code seq}. */
public record StoredEvent(JsonObject json) {
    public StoredEvent {
        Limits.requireDepth("event", json);
        try {
            if (json.integer("seq") < 1) {
                throw new RejectedException("an event's seq starts at 1");
            }
        } catch (JsonException e) {
            throw new RejectedException("not an event: " + e.getMessage(), e);
        }
    }

    /** @throws CorruptRecordException if the stored text is not an event */
    public static StoredEvent decode(String stored) {
        return decode(() -> JsonObject.parse(stored));
    }

    /** The same from UTF-8. */
    public static StoredEvent decode(byte[] stored) {
        return decode(() -> JsonObject.parse(stored));
    }

    private static StoredEvent decode(Supplier<JsonObject> parse) {
        try {
            return new StoredEvent(parse.get());
        } catch (JsonException | RejectedException e) {
            throw new CorruptRecordException("a stored event is damaged: " + e.getMessage(), e);
        }
    }

    /** Compact JSON that any UTF-8 text column holds exactly. */
    public String encode() {
        return json.toString();
    }

    /** The same in UTF-8. */
    public byte[] toBytes() {
        return json.toBytes();
    }

    public long seq() {
        return json.integer("seq");
    }
}
