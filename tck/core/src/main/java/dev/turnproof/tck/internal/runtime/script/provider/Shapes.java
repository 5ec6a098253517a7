package dev.turnproof.tck.internal.runtime.script.provider;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the APIs spell alike. */
final class Shapes {
    private static final int CHARACTERS_PER_TOKEN = 4;

    private Shapes() {}

    static JsonObject typed(String type) {
        return JsonObject.EMPTY.with("type", type);
    }

    static String data(JsonObject json) {
        return "data: " + json + "\n\n";
    }

    /** An event that is named by its {@code type}. */
    static String event(JsonObject json) {
        return "event: " + json.string("type") + "\n" + data(json);
    }

    static String string(JsonObject json, String field) {
        return json.optional(field, Json::asString).orElse("");
    }

    static boolean flag(JsonObject json, String field) {
        return json.optional(field, Json::asBoolean).orElse(false);
    }

    static JsonObject object(JsonObject json, String field) {
        return json.optional(field, Json::asObject).orElse(JsonObject.EMPTY);
    }

    static List<JsonObject> objects(JsonObject json, String field) {
        return json.optional(field, items -> items.asArray().mapObjects(item -> item))
                .orElse(List.of());
    }

    /** A field that is a string or a list of parts. Parts without text, such as images, add nothing. */
    static String text(JsonObject json, String field) {
        return json.get(field) instanceof JsonArray parts
                ? String.join("", parts.mapObjects(part -> string(part, "text") + string(part, "refusal")))
                : string(json, field);
    }

    static Role role(String name) {
        return switch (name) {
            case "system", "developer" -> Role.SYSTEM;
            case "user" -> Role.USER;
            case "assistant", "model" -> Role.ASSISTANT;
            case "tool" -> Role.TOOL;
            default -> throw new JsonException("a message has the unknown role \"" + name + "\"");
        };
    }

    static Message result(String callId, String text) {
        return new Message(Role.TOOL, text, List.of(), callId, null, JsonObject.EMPTY);
    }

    /** A provider's own tools, such as its web search, have no name or no schema. */
    static List<ToolSpec> tools(Stream<JsonObject> declarations, String schemaField) {
        return declarations
                .filter(tool -> tool.has("name"))
                .map(tool -> new ToolSpec(tool.string("name"), string(tool, "description"), object(tool, schemaField)))
                .toList();
    }

    /** Empty for text that an API with arguments as an object cannot carry. */
    static Optional<JsonObject> arguments(ToolCall call) {
        try {
            return Optional.of(JsonObject.parse(call.arguments()));
        } catch (JsonException malformed) {
            return Optional.empty();
        }
    }

    static long tokens(List<Message> messages) {
        return messages.stream()
                .mapToLong(message -> message.text().length()
                        + message.toolCalls().stream()
                                .mapToLong(call -> call.arguments().length())
                                .sum())
                .map(characters -> 1 + characters / CHARACTERS_PER_TOKEN)
                .sum();
    }

    static long tokens(ModelReply reply) {
        return tokens(List.of(reply.message()));
    }
}
