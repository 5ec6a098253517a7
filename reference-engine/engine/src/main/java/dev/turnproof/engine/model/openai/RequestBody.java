package dev.turnproof.engine.model.openai;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.model.ToolSpec;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A request as the chat completions API takes it. */
final class RequestBody {
    private RequestBody() {}

    static JsonObject of(ModelRequest request) {
        JsonObject body = JsonObject.EMPTY
                .with("model", request.model())
                .with(
                        "messages",
                        JsonArray.of(
                                withOneSystemMessage(request.messages()), message -> message(message, request.model())))
                .with("stream", true)
                .with("stream_options", JsonObject.EMPTY.with("include_usage", true))
                .with("reasoning_effort", request.reasoningEffort());
        return request.tools().isEmpty() ? body : body.with("tools", JsonArray.of(request.tools(), RequestBody::tool));
    }

    /** Strict chat templates, such as Qwen's, refuse a second system message, which a compaction's summary would be. */
    private static List<Message> withOneSystemMessage(List<Message> messages) {
        List<String> system = messages.stream()
                .takeWhile(message -> message.role() == Role.SYSTEM)
                .map(Message::text)
                .toList();
        if (system.size() < 2) {
            return messages;
        }
        var joined = new ArrayList<>(List.of(Message.system(String.join("\n\n", system))));
        joined.addAll(messages.subList(system.size(), messages.size()));
        return joined;
    }

    private static JsonObject message(Message message, String model) {
        JsonObject json = JsonObject.EMPTY
                .with("role", message.role().toString())
                .with("content", wellFormed(message.text()))
                .with("tool_call_id", message.toolCallId());
        if (message.toolCalls().isEmpty()) {
            return json;
        }
        ProviderData data = ProviderData.of(message, model);
        var calls = new ArrayList<Json>();
        for (ToolCall call : message.toolCalls()) {
            calls.add(call(call).withAll(data.ofCall(calls.size())));
        }
        return json.with("tool_calls", JsonArray.of(calls)).withAll(data.ofMessage());
    }

    private static JsonObject call(ToolCall call) {
        return function(JsonObject.EMPTY
                        .with("name", call.name())
                        .with("arguments", wellFormed(parseable(call.arguments()))))
                .with("id", call.id());
    }

    /** Ollama parses the arguments of earlier calls, so one malformed call would fail every later turn. */
    private static String parseable(String arguments) {
        try {
            JsonObject.parse(arguments);
            return arguments;
        } catch (JsonException malformed) {
            return "{}";
        }
    }

    /** llama.cpp refuses a request with half a surrogate pair, which text that a tool has cut short may end in. */
    private static String wellFormed(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }

    private static JsonObject tool(ToolSpec tool) {
        return function(JsonObject.EMPTY
                .with("name", tool.name())
                .with("description", tool.description())
                .with("parameters", tool.parameters()));
    }

    private static JsonObject function(JsonObject function) {
        return JsonObject.EMPTY.with("type", "function").with("function", function);
    }
}
