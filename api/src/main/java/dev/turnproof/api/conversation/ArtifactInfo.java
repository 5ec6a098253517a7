package dev.turnproof.api.conversation;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonObject;
import java.time.Instant;

/**
 * A file that a turn produced.
 *
 * @param archive whether it holds compacted history, and is not a tool's output
 */
public record ArtifactInfo(
        String id, String name, String mediaType, long size, boolean archive, String turnId, Instant createdAt) {
    public static ArtifactInfo fromJson(JsonObject json) {
        return new ArtifactInfo(
                json.string("id"),
                json.string("name"),
                json.string("mediaType"),
                json.integer("size"),
                json.bool("archive"),
                json.string("turnId"),
                json.required("createdAt", Times::read));
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("id", id)
                .with("name", name)
                .with("mediaType", mediaType)
                .with("size", size)
                .with("archive", archive)
                .with("turnId", turnId)
                .with("createdAt", Times.format(createdAt));
    }
}
