package dev.turnproof.tck.internal.runtime.script.provider;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.util.List;
import java.util.Optional;

/**
 * One request in a provider's API, and the spelling of its reply. The methods that return a {@code String} give
 * server-sent events, and are called in the order of a stream. A constructor throws {@link
 * dev.turnproof.api.json.JsonException} for a request that the provider would refuse.
 */
public interface ProviderCall {
    ModelRequest request();

    boolean streams();

    /** Why the provider would take this request without the reasoning data of its last reply, if it would. */
    Optional<String> whyReasoningIsOptional();

    /** What may stand between two events and means nothing. */
    default String keepAlive() {
        return ":\n\n";
    }

    String begin();

    String reasoning(String signature);

    String text(String piece);

    /** The call with these pieces of its arguments, which stop short if the stream is to break off. */
    String call(ToolCall call, List<String> arguments);

    String end(ModelReply reply);

    /** The last piece of text and the end, in one event where the API allows that. */
    default String end(String piece, ModelReply reply) {
        return text(piece) + end(reply);
    }

    String fail(ModelFailure failure, String message);

    /** The reply of a request that does not stream. */
    Json whole(ModelReply reply);
}
