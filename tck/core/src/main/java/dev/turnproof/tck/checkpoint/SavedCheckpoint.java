package dev.turnproof.tck.checkpoint;

import dev.turnproof.api.json.JsonObject;

/**
 * A graph's whole state between two nodes.
 *
 * @param id a UUID that looks random, so it says nothing about the order
 */
public record SavedCheckpoint(String id, String nodeId, String nextNodeId, JsonObject state) {
    public static SavedCheckpoint fromJson(JsonObject json) {
        return new SavedCheckpoint(
                json.string("id"), json.string("nodeId"), json.string("nextNodeId"), json.object("state"));
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("id", id)
                .with("nodeId", nodeId)
                .with("nextNodeId", nextNodeId)
                .with("state", state);
    }

    public SavedCheckpoint withId(String other) {
        return new SavedCheckpoint(other, nodeId, nextNodeId, state);
    }

    public SavedCheckpoint withNodes(String from, String to) {
        return new SavedCheckpoint(id, from, to, state);
    }

    public SavedCheckpoint withState(JsonObject other) {
        return new SavedCheckpoint(id, nodeId, nextNodeId, other);
    }
}
