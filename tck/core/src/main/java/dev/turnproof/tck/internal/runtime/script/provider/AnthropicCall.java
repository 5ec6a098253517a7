package dev.turnproof.tck.internal.runtime.script.provider;

import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.event;
import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.string;
import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.typed;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Anthropic's Messages API. */
public final class AnthropicCall implements ProviderCall {
    private final String id = ProviderIds.next("msg_");
    private final JsonObject body;
    private final ModelRequest request;
    private int block = -1;
    private String blockType = "";

    public AnthropicCall(JsonObject body, @Nullable Credential credential) {
        this.body = body;
        var messages = new ArrayList<Message>();
        if (!Shapes.text(body, "system").isEmpty()) {
            messages.add(Message.system(Shapes.text(body, "system")));
        }
        body.array("messages").mapObjects(AnthropicCall::messages).forEach(messages::addAll);
        request = new ModelRequest(
                ModelRequest.Purpose.TURN,
                string(body, "model"),
                messages,
                Shapes.tools(Shapes.objects(body, "tools").stream(), "input_schema"),
                Shapes.object(body, "output_config").stringOrNull("effort"),
                credential);
    }

    /** Clients join neighbouring prompts and results into one message, so each block of a user's is a message. */
    private static List<Message> messages(JsonObject json) {
        Role role = Shapes.role(json.string("role"));
        List<JsonObject> blocks = json.get("content") instanceof JsonString text
                ? List.of(typed("text").with("text", text))
                : Shapes.objects(json, "content");
        if (role == Role.USER) {
            return ofType(blocks, "text", "tool_result")
                    .map(block -> block.has("tool_use_id")
                            ? Shapes.result(block.string("tool_use_id"), Shapes.text(block, "content"))
                            : Message.user(block.string("text")))
                    .toList();
        }
        List<ToolCall> calls = ofType(blocks, "tool_use")
                .map(use -> new ToolCall(
                        use.string("id"),
                        use.string("name"),
                        use.object("input").toString()))
                .toList();
        // The signature covers the thought, so it counts only beside the same words.
        String signature = ofType(blocks, "thinking")
                .filter(thinking -> string(thinking, "thinking").equals(Reasoning.THOUGHT))
                .map(thinking -> string(thinking, "signature"))
                .findFirst()
                .orElse(null);
        return List.of(
                new Message(role, Shapes.text(json, "content"), calls, null, null, Reasoning.metadata(signature)));
    }

    private static Stream<JsonObject> ofType(List<JsonObject> blocks, String... types) {
        return blocks.stream().filter(block -> List.of(types).contains(block.string("type")));
    }

    @Override
    public ModelRequest request() {
        return request;
    }

    @Override
    public boolean streams() {
        return Shapes.flag(body, "stream");
    }

    private boolean thinks() {
        return List.of("enabled", "adaptive").contains(string(Shapes.object(body, "thinking"), "type"));
    }

    @Override
    public Optional<String> whyReasoningIsOptional() {
        return thinks() ? Optional.empty() : Optional.of("the request does not switch thinking on");
    }

    @Override
    public String keepAlive() {
        return event(typed("ping"));
    }

    @Override
    public String begin() {
        return event(typed("message_start").with("message", message(List.of(), JsonLiteral.NULL, 1)));
    }

    @Override
    public String reasoning(String signature) {
        return thinks()
                ? open(thinking("", ""))
                        + delta(typed("thinking_delta").with("thinking", Reasoning.THOUGHT))
                        + delta(typed("signature_delta").with("signature", signature))
                : "";
    }

    @Override
    public String text(String piece) {
        String opening = blockType.equals("text") ? "" : open(typed("text").with("text", ""));
        return opening + delta(typed("text_delta").with("text", piece));
    }

    @Override
    public String call(ToolCall call, List<String> arguments) {
        return open(toolUse(call, JsonObject.EMPTY))
                + Stream.concat(Stream.of(""), arguments.stream())
                        .map(piece -> delta(typed("input_json_delta").with("partial_json", piece)))
                        .collect(Collectors.joining());
    }

    @Override
    public String end(ModelReply reply) {
        JsonObject stop =
                JsonObject.EMPTY.with("stop_reason", stopReason(reply)).with("stop_sequence", JsonLiteral.NULL);
        return close()
                + event(typed("message_delta").with("delta", stop).with("usage", usage(Shapes.tokens(reply))))
                + event(typed("message_stop"));
    }

    @Override
    public String fail(ModelFailure failure, String message) {
        return event(Provider.ANTHROPIC.error(failure, message));
    }

    @Override
    public Json whole(ModelReply reply) {
        Message said = reply.message();
        var blocks = new ArrayList<JsonObject>();
        if (thinks()) {
            Reasoning.signatureOf(said).ifPresent(signature -> blocks.add(thinking(Reasoning.THOUGHT, signature)));
        }
        if (!said.text().isEmpty()) {
            blocks.add(typed("text").with("text", said.text()));
        }
        said.toolCalls()
                .forEach(call -> blocks.add(toolUse(call, Shapes.arguments(call).orElse(JsonObject.EMPTY))));
        return message(blocks, stopReason(reply), Shapes.tokens(reply));
    }

    private static JsonObject thinking(String thought, String signature) {
        return typed("thinking").with("thinking", thought).with("signature", signature);
    }

    private static JsonObject toolUse(ToolCall call, JsonObject input) {
        return typed("tool_use").with("id", call.id()).with("name", call.name()).with("input", input);
    }

    private static Json stopReason(ModelReply reply) {
        return Json.of(
                switch (reply.finishReason()) {
                    case STOP -> "end_turn";
                    case TOOL_CALLS -> "tool_use";
                    case LENGTH -> "max_tokens";
                    case CONTENT_FILTER -> "refusal";
                });
    }

    private JsonObject message(List<JsonObject> blocks, Json stopReason, long outputTokens) {
        return typed("message")
                .with("id", id)
                .with("role", "assistant")
                .with("model", request.model())
                .with("content", JsonArray.of(blocks))
                .with("stop_reason", stopReason)
                .with("stop_sequence", JsonLiteral.NULL)
                .with("usage", usage(outputTokens));
    }

    private JsonObject usage(long outputTokens) {
        return JsonObject.EMPTY
                .with("input_tokens", Shapes.tokens(request.messages()))
                .with("output_tokens", outputTokens);
    }

    private String open(JsonObject content) {
        String closing = close();
        blockType = content.string("type");
        return closing
                + event(typed("content_block_start").with("index", ++block).with("content_block", content));
    }

    private String delta(JsonObject delta) {
        return event(typed("content_block_delta").with("index", block).with("delta", delta));
    }

    private String close() {
        return block < 0 ? "" : event(typed("content_block_stop").with("index", block));
    }
}
