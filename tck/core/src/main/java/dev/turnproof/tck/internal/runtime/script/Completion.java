package dev.turnproof.tck.internal.runtime.script;

import com.sun.net.httpserver.HttpExchange;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;

/** Answers one chat completions request in OpenAI's shapes. */
final class Completion {
    private static final JsonObject ASSISTANT = JsonObject.EMPTY.with("role", "assistant");
    private static final JsonObject USAGE =
            JsonObject.parse("{\"prompt_tokens\":0,\"completion_tokens\":0,\"total_tokens\":0}");

    private final String id = ProviderIds.next("chatcmpl-");
    private final WatchedResponse response;
    private final ModelRequest request;
    private final boolean streaming;

    Completion(HttpExchange exchange, WatchedResponse response) throws IOException {
        JsonObject body = JsonObject.parse(exchange.getRequestBody().readAllBytes());
        this.response = response;
        request = ChatRequests.read(body, exchange.getRequestHeaders().getFirst("Authorization"));
        streaming = body.optional("stream", Json::asBoolean).orElse(false);
    }

    ModelRequest request() {
        return request;
    }

    void delta(String text) {
        if (streaming) {
            chunk(JsonObject.EMPTY.with("content", text), JsonLiteral.NULL);
        } else {
            response.beginIfHeld();
        }
    }

    void finish(ModelReply reply) {
        var calls = new ArrayList<JsonObject>();
        for (ToolCall call : reply.message().toolCalls()) {
            calls.add(JsonObject.EMPTY
                    .with("index", calls.size())
                    .with("id", call.id())
                    .with("type", "function")
                    .with("function", JsonObject.EMPTY.with("name", call.name()).with("arguments", call.arguments())));
        }
        Json reason = Json.of(reply.finishReason().toString());
        if (streaming) {
            calls.forEach(call -> chunk(JsonObject.EMPTY.with("tool_calls", JsonArray.of(call)), JsonLiteral.NULL));
            chunk(JsonObject.EMPTY, reason);
            frame("[DONE]");
            return;
        }
        String text = reply.message().text();
        JsonObject message = ASSISTANT
                .with("content", text.isEmpty() && !calls.isEmpty() ? JsonLiteral.NULL : Json.of(text))
                .with("tool_calls", calls.isEmpty() ? null : JsonArray.of(calls));
        response.whole(
                200, envelope("chat.completion", "message", message, reason).with("usage", USAGE));
    }

    void fail(ModelException e) {
        ModelFailure failure = e.failure();
        if (failure == ModelFailure.EMPTY_RESPONSE && !response.hasBegun()) {
            finish(ModelReply.text(""));
        } else if (!streaming || !response.hasBegun()) {
            response.whole(statusOf(failure), error(failure, e.detail()));
        } else if (failure != ModelFailure.TRANSPORT) {
            frame(error(failure, e.detail()).toString());
            frame("[DONE]");
        }
    }

    static JsonObject error(ModelFailure failure, String message) {
        String type = switch (failure) {
            case QUOTA -> "insufficient_quota";
            case RATE_LIMIT -> "rate_limit_exceeded";
            case CONTEXT_WINDOW -> "context_length_exceeded";
            case TRANSPORT, UNKNOWN, EMPTY_RESPONSE -> "server_error";
            case AUTHENTICATION, PERMISSION, REQUEST -> "invalid_request_error";
        };
        return JsonObject.EMPTY.with(
                "error",
                JsonObject.EMPTY.with("message", message).with("type", type).with("code", type));
    }

    private static int statusOf(ModelFailure failure) {
        return switch (failure) {
            case AUTHENTICATION -> 401;
            case PERMISSION -> 403;
            case QUOTA, RATE_LIMIT -> 429;
            case REQUEST, CONTEXT_WINDOW -> 400;
            case TRANSPORT -> 503;
            case UNKNOWN, EMPTY_RESPONSE -> 500;
        };
    }

    private void chunk(JsonObject delta, Json finishReason) {
        JsonObject fields = response.hasBegun() ? delta : ASSISTANT.withAll(delta);
        frame(envelope("chat.completion.chunk", "delta", fields, finishReason).toString());
    }

    private void frame(String data) {
        if (!response.hasBegun()) {
            response.begin("text/event-stream; charset=utf-8", ":\n");
        }
        response.write("data: " + data + "\n\n");
    }

    private JsonObject envelope(String object, String field, JsonObject content, Json finishReason) {
        JsonObject choice =
                JsonObject.EMPTY.with("index", 0).with(field, content).with("finish_reason", finishReason);
        return JsonObject.EMPTY
                .with("id", id)
                .with("object", object)
                .with("created", Instant.now().getEpochSecond())
                .with("model", request.model())
                .with("choices", JsonArray.of(choice));
    }
}
