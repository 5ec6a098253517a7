package dev.turnproof.tck.internal.runtime.script.provider;

import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.data;
import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.flag;
import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.object;
import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.objects;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** OpenAI's Chat Completions, with the reasoning fields that compatible providers add to it. */
public final class ChatCall implements ProviderCall {
    private static final String DONE = "data: [DONE]\n\n";

    private final String id = ProviderIds.next("chatcmpl-");
    private final long created = Instant.now().getEpochSecond();
    private final ModelRequest request;
    private final JsonObject body;
    private @Nullable String signature;
    private int calls;

    public ChatCall(JsonObject body, @Nullable Credential credential) {
        this.body = body;
        request = new ModelRequest(
                ModelRequest.Purpose.TURN,
                Shapes.string(body, "model"),
                body.array("messages").mapObjects(ChatCall::message),
                Shapes.tools(objects(body, "tools").stream().map(tool -> object(tool, "function")), "parameters"),
                body.stringOrNull("reasoning_effort"),
                credential);
    }

    private static Message message(JsonObject json) {
        List<JsonObject> calls = objects(json, "tool_calls");
        String signature = calls.isEmpty()
                ? null
                : object(object(calls.get(0), "extra_content"), "google").stringOrNull("thought_signature");
        return new Message(
                Shapes.role(json.string("role")),
                Shapes.text(json, "content"),
                calls.stream()
                        .map(call -> new ToolCall(
                                call.string("id"),
                                call.object("function").string("name"),
                                call.object("function").string("arguments")))
                        .toList(),
                json.stringOrNull("tool_call_id"),
                null,
                Reasoning.metadata(signature));
    }

    @Override
    public ModelRequest request() {
        return request;
    }

    @Override
    public boolean streams() {
        return flag(body, "stream");
    }

    @Override
    public Optional<String> whyReasoningIsOptional() {
        return Optional.of("OpenAI's Chat Completions demands no reasoning data back");
    }

    @Override
    public String begin() {
        return delta(
                JsonObject.EMPTY.with("role", "assistant").with("content", "").with("refusal", JsonLiteral.NULL));
    }

    @Override
    public String reasoning(String signature) {
        this.signature = signature;
        return delta(JsonObject.EMPTY.with("content", JsonLiteral.NULL).with("reasoning_content", Reasoning.THOUGHT));
    }

    @Override
    public String text(String piece) {
        return delta(JsonObject.EMPTY.with("content", piece));
    }

    @Override
    public String call(ToolCall call, List<String> arguments) {
        JsonObject index = JsonObject.EMPTY.with("index", calls);
        boolean isWhole = arguments.size() == 1;
        Stream<JsonObject> pieces = arguments.stream()
                .skip(isWhole ? 1 : 0)
                .map(piece -> index.with("function", JsonObject.EMPTY.with("arguments", piece)));
        return Stream.concat(Stream.of(index.withAll(nextCall(call, isWhole ? arguments.get(0) : ""))), pieces)
                .map(fragment -> delta(JsonObject.EMPTY.with("tool_calls", JsonArray.of(fragment))))
                .collect(Collectors.joining());
    }

    private JsonObject nextCall(ToolCall call, String arguments) {
        JsonObject json = Shapes.typed("function")
                .with("id", call.id())
                .with("function", JsonObject.EMPTY.with("name", call.name()).with("arguments", arguments));
        JsonObject extra = JsonObject.EMPTY.with("google", JsonObject.EMPTY.with("thought_signature", signature));
        return json.with("extra_content", calls++ == 0 && signature != null ? extra : null);
    }

    @Override
    public String end(ModelReply reply) {
        return last(JsonObject.EMPTY, reply);
    }

    @Override
    public String end(String piece, ModelReply reply) {
        return last(JsonObject.EMPTY.with("content", piece), reply);
    }

    private String last(JsonObject delta, ModelReply reply) {
        JsonObject chunk = chunk(delta, Json.of(reply.finishReason().toString()));
        String usage = flag(object(body, "stream_options"), "include_usage")
                ? data(chunk.with("choices", JsonArray.EMPTY).with("usage", usage(reply)))
                : "";
        return data(chunk) + usage + DONE;
    }

    @Override
    public String fail(ModelFailure failure, String message) {
        return data(Provider.OPENAI.error(failure, message)) + DONE;
    }

    @Override
    public Json whole(ModelReply reply) {
        Message said = reply.message();
        signature = Reasoning.signatureOf(said).orElse(null);
        boolean hasCalls = !said.toolCalls().isEmpty();
        JsonObject message = JsonObject.EMPTY
                .with("role", "assistant")
                .with("content", said.text().isEmpty() && hasCalls ? JsonLiteral.NULL : Json.of(said.text()))
                .with("refusal", JsonLiteral.NULL)
                .with("reasoning_content", signature == null ? null : Reasoning.THOUGHT)
                .with(
                        "tool_calls",
                        hasCalls ? JsonArray.of(said.toolCalls(), call -> nextCall(call, call.arguments())) : null);
        return envelope(
                        "chat.completion",
                        "message",
                        message,
                        Json.of(reply.finishReason().toString()))
                .with("usage", usage(reply));
    }

    private JsonObject usage(ModelReply reply) {
        long input = Shapes.tokens(request.messages());
        return JsonObject.EMPTY
                .with("prompt_tokens", input)
                .with("completion_tokens", Shapes.tokens(reply))
                .with("total_tokens", input + Shapes.tokens(reply));
    }

    private String delta(JsonObject delta) {
        return data(chunk(delta, JsonLiteral.NULL));
    }

    private JsonObject chunk(JsonObject delta, Json finishReason) {
        return envelope("chat.completion.chunk", "delta", delta, finishReason);
    }

    private JsonObject envelope(String object, String field, JsonObject content, Json finishReason) {
        JsonObject choice = JsonObject.EMPTY
                .with("index", 0)
                .with(field, content)
                .with("logprobs", JsonLiteral.NULL)
                .with("finish_reason", finishReason);
        return JsonObject.EMPTY
                .with("id", id)
                .with("object", object)
                .with("created", created)
                .with("model", request.model())
                .with("choices", JsonArray.of(choice));
    }
}
