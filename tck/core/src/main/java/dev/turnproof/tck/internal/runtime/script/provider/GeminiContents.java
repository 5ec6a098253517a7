package dev.turnproof.tck.internal.runtime.script.provider;

import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.objects;
import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.string;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The contents of a Gemini request as messages. */
final class GeminiContents {
    private final List<Message> messages = new ArrayList<>();
    private final List<ToolCall> unanswered = new ArrayList<>();

    GeminiContents(JsonObject body) {
        JsonObject system = Shapes.object(body, spelling(body, "systemInstruction"));
        if (system.has("parts")) {
            messages.add(Message.system(String.join(
                    "", parts(system).stream().map(part -> string(part, "text")).toList())));
        }
        for (JsonObject content : body.array("contents").mapObjects(content -> content)) {
            parts(content).forEach(string(content, "role").equals("model") ? this::readModels : this::readUsers);
        }
    }

    /** Google's APIs take each field in camel case or in snake case. */
    static String spelling(JsonObject json, String field) {
        return json.has(field) ? field : field.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
    }

    private static List<JsonObject> parts(JsonObject content) {
        return content.get("parts") instanceof JsonObject single ? List.of(single) : objects(content, "parts");
    }

    List<Message> messages() {
        return messages;
    }

    /** A chat of the official SDK keeps each chunk of a streamed reply as a content of its own, so these are joined. */
    private void readModels(JsonObject part) {
        boolean continues =
                !messages.isEmpty() && messages.get(messages.size() - 1).role() == Role.ASSISTANT;
        Message sofar = continues ? messages.remove(messages.size() - 1) : Message.assistant("");
        var calls = new ArrayList<>(sofar.toolCalls());
        JsonObject metadata = sofar.metadata();
        if (part.get(spelling(part, "functionCall")) instanceof JsonObject call) {
            if (calls.isEmpty()) {
                metadata = Reasoning.metadata(part.stringOrNull(spelling(part, "thoughtSignature")));
                unanswered.clear();
            }
            String id = call.optional("id", Json::asString).orElse("call_" + messages.size() + "_" + calls.size());
            var asked = new ToolCall(
                    id, call.string("name"), Shapes.object(call, "args").toString());
            calls.add(asked);
            unanswered.add(asked);
        }
        String text = Shapes.flag(part, "thought") ? "" : string(part, "text");
        messages.add(Message.assistant(sofar.text() + text, calls).withMetadata(metadata));
    }

    /** Ids are optional here. A result without one answers the first open call of its tool. */
    private void readUsers(JsonObject part) {
        if (part.get(spelling(part, "functionResponse")) instanceof JsonObject result) {
            String id = string(result, "id");
            Optional<ToolCall> call = unanswered.stream()
                    .filter(open -> id.isEmpty()
                            ? open.name().equals(result.string("name"))
                            : open.id().equals(id))
                    .findFirst();
            call.ifPresent(unanswered::remove);
            messages.add(
                    Shapes.result(call.map(ToolCall::id).orElse(id), unwrapped(Shapes.object(result, "response"))));
        } else if (part.has("text")) {
            messages.add(Message.user(part.string("text")));
        }
    }

    /** A result must be an object, so every client wraps a tool's text in a field of its own choice. */
    private static String unwrapped(JsonObject response) {
        List<Json> values = List.copyOf(response.without("name").fields().values());
        return values.size() == 1 && values.get(0) instanceof JsonString text ? text.value() : response.toString();
    }
}
