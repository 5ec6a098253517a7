package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.model.ToolSpec;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the body of a chat completions request. */
final class ChatRequests {
    private ChatRequests() {}

    static ModelRequest read(JsonObject body, @Nullable String authorization) {
        return new ModelRequest(
                ModelRequest.Purpose.TURN,
                body.optional("model", Json::asString).orElse(ScriptedModel.NAME),
                body.array("messages").mapObjects(ChatRequests::message),
                list(body, "tools", tool -> tool(tool.object("function"))),
                body.stringOrNull("reasoning_effort"),
                authorization == null ? null : new Credential(authorization.replaceFirst("^Bearer ", "")));
    }

    private static Message message(JsonObject json) {
        Role role = switch (json.string("role")) {
            case "system", "developer" -> Role.SYSTEM;
            case "user" -> Role.USER;
            case "assistant" -> Role.ASSISTANT;
            case "tool" -> Role.TOOL;
            default -> throw new JsonException("a message has an unknown role");
        };
        return new Message(
                role,
                json.optional("content", ChatRequests::text).orElse(""),
                list(json, "tool_calls", ChatRequests::call),
                json.stringOrNull("tool_call_id"),
                null,
                JsonObject.EMPTY);
    }

    private static String text(Json content) {
        return content instanceof JsonArray parts
                ? String.join("", parts.mapObjects(part -> part.string("text")))
                : content.asString();
    }

    private static ToolCall call(JsonObject json) {
        JsonObject function = json.object("function");
        return new ToolCall(json.string("id"), function.string("name"), function.string("arguments"));
    }

    private static ToolSpec tool(JsonObject function) {
        return new ToolSpec(
                function.string("name"),
                function.optional("description", Json::asString).orElse(""),
                function.optional("parameters", Json::asObject).orElse(JsonObject.EMPTY));
    }

    private static <T> List<T> list(JsonObject json, String field, Function<JsonObject, T> read) {
        return json.optional(field, items -> items.asArray().mapObjects(read)).orElse(List.of());
    }
}
