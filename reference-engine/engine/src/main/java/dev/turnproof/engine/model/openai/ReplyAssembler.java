package dev.turnproof.engine.model.openai;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.Usage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins the chunks of one reply, and decides whether they make a whole one. */
final class ReplyAssembler {
    private static final List<String> REASONING_FIELDS = List.of("reasoning_content", "reasoning");

    private final String model;
    private final Consumer<String> deltas;
    private final StringBuilder text = new StringBuilder();
    private final Map<String, StringBuilder> reasoning = new LinkedHashMap<>();
    private final CallAssembler calls = new CallAssembler();
    private long size;
    private boolean refused;
    private String finishReason = "";
    private @Nullable Usage usage;

    ReplyAssembler(String model, Consumer<String> deltas) {
        this.model = model;
        this.deltas = deltas;
    }

    boolean hasStreamed() {
        return text.length() > 0;
    }

    boolean hasFinishReason() {
        return !finishReason.isEmpty();
    }

    /** Grows with every chunk that holds text, reasoning or part of a tool call. */
    long size() {
        return size;
    }

    /** Such a reply ends here, as if the provider had cut it off. */
    boolean isTooLong() {
        return size > Limits.MESSAGE_BYTES;
    }

    void accept(String chunk) {
        String delta;
        try {
            delta = read(JsonObject.parse(chunk), chunk);
        } catch (JsonException e) {
            throw FailedAttempt.permanent(
                    ModelFailure.UNKNOWN, "not a chat completion (" + e.getMessage() + "): " + chunk);
        }
        size += delta.length();
        if (!delta.isEmpty() && !isTooLong()) {
            text.append(delta);
            deltas.accept(delta);
        }
    }

    /** Takes in everything but the chunk's text, which it returns. */
    private String read(JsonObject chunk, String source) {
        if (chunk.optional("error", error -> error).isPresent() || "error".equals(chunk.stringOrNull("object"))) {
            throw ProviderError.ofFrame(source);
        }
        chunk.optional("usage", Json::asObject).ifPresent(this::readUsage);
        List<Json> choices = items(chunk, "choices");
        if (choices.isEmpty()) {
            return "";
        }
        JsonObject choice = choices.get(0).asObject();
        finishReason = hasFinishReason() ? finishReason : string(choice, "finish_reason");
        JsonObject delta = choice.optional("delta", Json::asObject)
                .or(() -> choice.optional("message", Json::asObject))
                .orElse(JsonObject.EMPTY);
        for (Json fragment : items(delta, "tool_calls")) {
            calls.accept(fragment.asObject());
            size += fragment.asObject()
                    .without("index")
                    .without("type")
                    .toString()
                    .length();
        }
        for (String field : REASONING_FIELDS) {
            if (delta.get(field) instanceof JsonString piece) {
                reasoning.computeIfAbsent(field, unused -> new StringBuilder()).append(piece.value());
                size += piece.value().length();
            }
        }
        String refusal = string(delta, "refusal");
        refused |= !refusal.isEmpty();
        return string(delta, "content") + refusal;
    }

    private void readUsage(JsonObject counts) {
        counts.optional("prompt_tokens", Json::asLong)
                .ifPresent(input -> usage = new Usage(
                        input,
                        counts.optional("completion_tokens", Json::asLong).orElse(0L)));
    }

    ModelReply finish() {
        List<ToolCall> toolCalls = calls.calls();
        FinishReason reason = switch (isTooLong() ? "length" : finishReason) {
            case "" -> throw FailedAttempt.transport("the reply ended without a finish reason");
            case "length" -> FinishReason.LENGTH;
            case "content_filter" -> FinishReason.CONTENT_FILTER;
            case "stop", "tool_calls" -> {
                if (refused) {
                    yield FinishReason.CONTENT_FILTER;
                }
                yield toolCalls.isEmpty() ? FinishReason.STOP : FinishReason.TOOL_CALLS;
            }
            default -> throw FailedAttempt.permanent(ModelFailure.UNKNOWN, "the reply ended with " + finishReason);
        };
        if (reason.isCutOff()) {
            return new ModelReply(Message.assistant(text.toString()), reason, usage);
        }
        if (toolCalls.isEmpty() && text.toString().isBlank()) {
            throw FailedAttempt.permanent(ModelFailure.EMPTY_RESPONSE, "the reply had no text and no tool call");
        }
        if (toolCalls.isEmpty() && finishReason.equals("tool_calls")) {
            throw FailedAttempt.permanent(ModelFailure.UNKNOWN, "the reply announced tool calls and held none");
        }
        return new ModelReply(Message.assistant(text.toString(), toolCalls).withMetadata(metadata()), reason, usage);
    }

    private JsonObject metadata() {
        var fields = new LinkedHashMap<String, Json>();
        reasoning.forEach((field, value) -> fields.put(field, Json.of(value.toString())));
        return new ProviderData(JsonObject.of(fields), calls.opaqueFields()).toMetadata(model);
    }

    private static String string(JsonObject json, String field) {
        return json.optional(field, Json::asString).orElse("");
    }

    private static List<Json> items(JsonObject json, String field) {
        return json.optional(field, Json::asArray).orElse(JsonArray.EMPTY).items();
    }
}
