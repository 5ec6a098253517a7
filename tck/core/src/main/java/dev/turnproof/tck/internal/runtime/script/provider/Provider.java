package dev.turnproof.tck.internal.runtime.script.provider;

import com.sun.net.httpserver.Headers;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelFailure;
import java.time.Instant;

/** The makers of model APIs, with what differs between them outside a reply: errors and the list of models. */
public enum Provider {
    OPENAI,
    ANTHROPIC,
    GEMINI;

    /** By the headers that each one's clients must send. */
    public static Provider of(String path, Headers headers) {
        if (headers.containsKey("anthropic-version") || path.endsWith("/messages")) {
            return ANTHROPIC;
        }
        boolean isGoogles = headers.containsKey("x-goog-api-key") || path.contains("/v1beta/") || path.contains(":");
        return isGoogles && !path.contains("/openai/") ? GEMINI : OPENAI;
    }

    public int status(ModelFailure failure) {
        return switch (failure) {
            case AUTHENTICATION -> 401;
            case PERMISSION -> 403;
            case QUOTA, RATE_LIMIT -> 429;
            case REQUEST, CONTEXT_WINDOW -> 400;
            case TRANSPORT -> this == ANTHROPIC ? 529 : 503;
            case UNKNOWN, EMPTY_RESPONSE -> 500;
        };
    }

    public JsonObject error(ModelFailure failure, String message) {
        JsonObject error = JsonObject.EMPTY.with("message", message);
        return switch (this) {
            case OPENAI ->
                JsonObject.EMPTY.with(
                        "error",
                        error.with("type", openAiCode(failure))
                                .with("param", JsonLiteral.NULL)
                                .with("code", openAiCode(failure)));
            case ANTHROPIC -> Shapes.typed("error").with("error", error.with("type", anthropicType(failure)));
            case GEMINI ->
                JsonObject.EMPTY.with(
                        "error", error.with("code", status(failure)).with("status", googleStatus(failure)));
        };
    }

    public JsonObject model(String name) {
        return switch (this) {
            case OPENAI ->
                JsonObject.EMPTY
                        .with("id", name)
                        .with("object", "model")
                        .with("created", 0)
                        .with("owned_by", "turnproof");
            case ANTHROPIC ->
                Shapes.typed("model")
                        .with("id", name)
                        .with("display_name", name)
                        .with("created_at", Instant.EPOCH.toString());
            case GEMINI ->
                JsonObject.EMPTY
                        .with("name", "models/" + name)
                        .with("inputTokenLimit", Model.DEFAULT_CONTEXT_WINDOW)
                        .with("supportedGenerationMethods", JsonArray.of(Json.of("generateContent")));
        };
    }

    public JsonObject models(String name) {
        JsonArray one = JsonArray.of(model(name));
        return switch (this) {
            case OPENAI -> JsonObject.EMPTY.with("object", "list").with("data", one);
            case ANTHROPIC ->
                JsonObject.EMPTY
                        .with("data", one)
                        .with("has_more", false)
                        .with("first_id", name)
                        .with("last_id", name);
            case GEMINI -> JsonObject.EMPTY.with("models", one);
        };
    }

    private static String openAiCode(ModelFailure failure) {
        return switch (failure) {
            case QUOTA -> "insufficient_quota";
            case RATE_LIMIT -> "rate_limit_exceeded";
            case CONTEXT_WINDOW -> "context_length_exceeded";
            case TRANSPORT, UNKNOWN, EMPTY_RESPONSE -> "server_error";
            case AUTHENTICATION, PERMISSION, REQUEST -> "invalid_request_error";
        };
    }

    private static String anthropicType(ModelFailure failure) {
        return switch (failure) {
            case AUTHENTICATION -> "authentication_error";
            case PERMISSION -> "permission_error";
            case QUOTA, RATE_LIMIT -> "rate_limit_error";
            case REQUEST, CONTEXT_WINDOW -> "invalid_request_error";
            case TRANSPORT -> "overloaded_error";
            case UNKNOWN, EMPTY_RESPONSE -> "api_error";
        };
    }

    private static String googleStatus(ModelFailure failure) {
        return switch (failure) {
            case AUTHENTICATION -> "UNAUTHENTICATED";
            case PERMISSION -> "PERMISSION_DENIED";
            case QUOTA, RATE_LIMIT -> "RESOURCE_EXHAUSTED";
            case REQUEST, CONTEXT_WINDOW -> "INVALID_ARGUMENT";
            case TRANSPORT -> "UNAVAILABLE";
            case UNKNOWN, EMPTY_RESPONSE -> "INTERNAL";
        };
    }
}
