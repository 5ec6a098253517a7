package dev.turnproof.api.conversation;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;

/** What a person sees of a turn: their prompt, or one reply of the model. */
public record ChatMessage(String turnId, Role role, String text) {
    public static ChatMessage fromJson(JsonObject json) {
        Message message = Message.fromJson(json);
        return new ChatMessage(json.string("turnId"), message.role(), message.text());
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("turnId", turnId)
                .with("role", role.toString())
                .with("text", text);
    }
}
