package dev.turnproof.engine.model.openai;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.engine.model.ModelFailure;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse.ResponseInfo;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields of a provider's error, and the failure that they mean. */
record ProviderError(String type, String code, String message) {
    private static final int NO_STATUS = 0;
    private static final int LOCK_TIMEOUT = 409;
    private static final int CONTENT_TOO_LARGE = 413;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,12}(\\.\\d+)?");

    /**
     * Ollama, vLLM and older llama.cpp have no code for an overflow, only these words. The last are OpenAI's, for one request
     * that is larger than a whole minute's allowance, and so fails however long it waits.
     */
    private static final List<String> OVERFLOW_PHRASES = List.of(
            "maximum context length",
            "maximum model length",
            "context length is only",
            "longer than the context length",
            "exceeds the available context size",
            "request too large for");

    static FailedAttempt ofResponse(ResponseInfo head, String body) {
        int status = head.statusCode();
        ProviderError error = parse(body);
        boolean isTransient = head.headers()
                .firstValue("x-should-retry")
                .map(Boolean::parseBoolean)
                .orElse(error.isTransient(status));
        return new FailedAttempt(
                error.failure(status), "HTTP " + status + ": " + body, isTransient, retryAfter(head.headers()));
    }

    /** An error inside a stream, where vLLM and llama.cpp put the status that they would have sent in its code. */
    static FailedAttempt ofFrame(String frame) {
        ProviderError error = parse(frame);
        int status = error.code.matches("[45]\\d\\d") ? Integer.parseInt(error.code) : NO_STATUS;
        return new FailedAttempt(
                error.failure(status), "error in the reply: " + frame, error.isTransient(status), null);
    }

    private static ProviderError parse(String body) {
        try {
            JsonObject outer = JsonObject.parse(body);
            Json error = outer.optional("error", value -> value).orElse(outer);
            return error instanceof JsonObject fields
                    ? new ProviderError(text(fields.get("type")), text(fields.get("code")), text(fields.get("message")))
                    : new ProviderError("", "", text(error));
        } catch (JsonException notJson) {
            return new ProviderError("", "", body);
        }
    }

    private static String text(@Nullable Json value) {
        return value instanceof JsonString string ? string.value() : String.valueOf(value);
    }

    private boolean isTransient(int status) {
        return switch (failure(status)) {
            case RATE_LIMIT, TRANSPORT -> true;
            case UNKNOWN -> status >= 500 || is("server_error");
            case REQUEST -> status == LOCK_TIMEOUT;
            default -> false;
        };
    }

    private ModelFailure failure(int status) {
        if (is("insufficient_quota")) {
            return ModelFailure.QUOTA;
        }
        // Whatever refuses a request for its size would refuse every later one, until compaction shortens history.
        if (status == CONTENT_TOO_LARGE
                || (is("string_above_max_length") && message.contains("messages["))
                || is("context_length_exceeded")
                || is("exceed_context_size_error")
                || OVERFLOW_PHRASES.stream().anyMatch(message.toLowerCase(Locale.ROOT)::contains)) {
            return ModelFailure.CONTEXT_WINDOW;
        }
        return switch (status) {
            case 401 -> ModelFailure.AUTHENTICATION;
            case 402 -> ModelFailure.QUOTA;
            case 403 -> ModelFailure.PERMISSION;
            case 429 -> ModelFailure.RATE_LIMIT;
            case 408, 502, 503, 504 -> ModelFailure.TRANSPORT;
            case NO_STATUS -> is("rate_limit_exceeded") ? ModelFailure.RATE_LIMIT : ModelFailure.UNKNOWN;
            default -> status >= 300 && status < 500 ? ModelFailure.REQUEST : ModelFailure.UNKNOWN;
        };
    }

    private boolean is(String name) {
        return type.equals(name) || code.equals(name);
    }

    private static @Nullable Duration retryAfter(HttpHeaders headers) {
        String millis = headers.firstValue("retry-after-ms").orElse("").strip();
        if (NUMBER.matcher(millis).matches()) {
            return Duration.ofMillis((long) Double.parseDouble(millis));
        }
        String value = headers.firstValue("Retry-After").orElse("").strip();
        if (NUMBER.matcher(value).matches()) {
            return Duration.ofMillis((long) (Double.parseDouble(value) * 1000));
        }
        try {
            return Duration.between(Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from));
        } catch (DateTimeException absentOrMalformed) {
            return null;
        }
    }
}
