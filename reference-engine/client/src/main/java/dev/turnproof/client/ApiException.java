package dev.turnproof.client;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The server, or a proxy before it, answered with an error. */
public final class ApiException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final int status;
    private final String code;
    private final @Nullable String runId;

    private ApiException(int status, String code, String detail, @Nullable String runId) {
        super(status + " " + code + ": " + detail);
        this.status = status;
        this.code = code;
        this.runId = runId;
    }

    static ApiException of(int status, byte[] body) {
        try {
            JsonObject problem = JsonObject.parse(body);
            String detail = problem.optional("detail", Json::asString).orElse("no detail");
            return new ApiException(status, problem.string("code"), detail, problem.stringOrNull("runId"));
        } catch (JsonException e) {
            return new ApiException(status, "unknown", "the answer is not one of this API's", null);
        }
    }

    public int status() {
        return status;
    }

    /** The stable name of the error, such as {@code session_busy}, or {@code unknown} for a proxy's own answer. */
    public String code() {
        return code;
    }

    /** The run that keeps the session busy. */
    public Optional<String> runId() {
        return Optional.ofNullable(runId);
    }

    /** Whether the same request may succeed a moment later. */
    static boolean passing(int status) {
        return status == 408 || status == 429 || (status >= 502 && status <= 504);
    }
}
