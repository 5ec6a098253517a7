package dev.turnproof.api.artifact;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;

/** An artifact's metadata as a store sees it: a JSON document of which it reads only {@code id}. */
public record Artifact(JsonObject json) {
    public Artifact {
        Limits.requireDepth("artifact", json);
        try {
            Ids.require("artifact id", json.string("id"));
        } catch (JsonException e) {
            throw new RejectedException("not an artifact: " + e.getMessage(), e);
        }
    }

    /** @throws CorruptRecordException if the stored text is not an artifact's metadata */
    public static Artifact decode(String stored) {
        try {
            return new Artifact(JsonObject.parse(stored));
        } catch (JsonException | RejectedException e) {
            throw new CorruptRecordException("a stored artifact is damaged: " + e.getMessage(), e);
        }
    }

    /** Compact JSON that any UTF-8 text column holds exactly. */
    public String encode() {
        return json.toString();
    }

    public String id() {
        return json.string("id");
    }
}
