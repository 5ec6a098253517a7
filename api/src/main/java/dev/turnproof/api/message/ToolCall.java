package dev.turnproof.api.message;

import dev.turnproof.api.json.JsonObject;

/**
 * A model's request to run a tool.
 *
 * @param id the provider's id, which may repeat across turns
 * @param arguments the text that arrived, which may not be valid JSON
 */
public record ToolCall(String id, String name, String arguments) {
    public static ToolCall fromJson(JsonObject json) {
        return new ToolCall(json.string("id"), json.string("name"), json.string("arguments"));
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY.with("id", id).with("name", name).with("arguments", arguments);
    }
}
