package dev.turnproof.api.conversation;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonObject;
import java.time.Instant;

/**
 * History that compaction replaced with a summary.
 *
 * @param id the artifact that holds the messages
 */
public record Archive(String id, long messages, Instant createdAt) {
    public static Archive fromJson(JsonObject json) {
        return new Archive(json.string("id"), json.integer("messages"), json.required("createdAt", Times::read));
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY.with("id", id).with("messages", messages).with("createdAt", Times.format(createdAt));
    }
}
