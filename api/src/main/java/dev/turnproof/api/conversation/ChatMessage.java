package dev.turnproof.api.conversation;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import java.util.List;

/** What a person sees of a turn: their prompt, or one reply of the model. */
public record ChatMessage(String turnId, Role role, String text) {
    private static final List<String> FIELDS = List.of("turnId", "role", "text");

    public static ChatMessage fromJson(JsonObject json) {
        Message message = Message.fromJson(json);
        return new ChatMessage(json.string("turnId"), message.role(), message.text());
    }

    public JsonObject toJson() {
        return JsonObject.of(FIELDS, Json.of(turnId), Json.of(role.toString()), Json.of(text));
    }
}
