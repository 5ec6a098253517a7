package dev.turnproof.api.message;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One item of the history that a model sees.
 *
 * @param toolCalls what an assistant message asks for
 * @param toolCallId the call that a tool message answers
 * @param toolName the tool that answered
 * @param metadata opaque data that must come back as it was, such as a provider's reasoning signature
 */
public record Message(
        Role role,
        String text,
        List<ToolCall> toolCalls,
        @Nullable String toolCallId,
        @Nullable String toolName,
        JsonObject metadata) {
    private static final List<String> FIELDS = List.of("role", "text");

    public Message {
        toolCalls = List.copyOf(toolCalls);
    }

    public static Message system(String text) {
        return new Message(Role.SYSTEM, text, List.of(), null, null, JsonObject.EMPTY);
    }

    public static Message user(String text) {
        return new Message(Role.USER, text, List.of(), null, null, JsonObject.EMPTY);
    }

    public static Message assistant(String text) {
        return assistant(text, List.of());
    }

    public static Message assistant(String text, List<ToolCall> toolCalls) {
        return new Message(Role.ASSISTANT, text, toolCalls, null, null, JsonObject.EMPTY);
    }

    public static Message toolResult(ToolCall call, String result) {
        return new Message(Role.TOOL, result, List.of(), call.id(), call.name(), JsonObject.EMPTY);
    }

    public Message withMetadata(JsonObject metadata) {
        return new Message(role, text, toolCalls, toolCallId, toolName, metadata);
    }

    public static Message fromJson(JsonObject json) {
        return new Message(
                json.required("role", Role::read),
                json.string("text"),
                json.optional("toolCalls", calls -> calls.asArray().mapObjects(ToolCall::fromJson))
                        .orElse(List.of()),
                json.stringOrNull("toolCallId"),
                json.stringOrNull("toolName"),
                json.optional("metadata", Json::asObject).orElse(JsonObject.EMPTY));
    }

    public JsonObject toJson() {
        JsonObject json = JsonObject.of(FIELDS, Json.of(role.toString()), Json.of(text));
        if (!toolCalls.isEmpty()) {
            json = json.with("toolCalls", JsonArray.of(toolCalls, ToolCall::toJson));
        }
        if (toolCallId != null || toolName != null) {
            json = json.with("toolCallId", toolCallId).with("toolName", toolName);
        }
        return metadata.fields().isEmpty() ? json : json.with("metadata", metadata);
    }
}
