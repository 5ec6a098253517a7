package dev.turnproof.tck.internal.store.pipe;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Sends one scope's requests, and turns every way that they can go wrong into the ports' own errors.
 *
 * @param unsupported the optional operations that this process has turned down
 */
record ScopedPipe(Pipe pipe, Scope scope, Set<String> unsupported) {
    static JsonObject about(String sessionId) {
        return JsonObject.EMPTY.with("sessionId", sessionId);
    }

    /** @param id what an error should name */
    <T> T call(String op, String id, JsonObject fields, Function<Json, T> decode) {
        Json answer;
        try {
            answer = pipe.call(op, JsonObject.EMPTY.with("scope", scope.id()).withAll(fields));
        } catch (PipeRefusal refusal) {
            throw decoded(op, refusal.error(), error -> StoreErrors.fromJson(error.asObject(), id));
        } catch (PipeException e) {
            throw new StorageException(String.valueOf(e.getMessage()));
        }
        return decoded(op, answer, decode);
    }

    void run(String op, String id, JsonObject fields) {
        call(op, id, fields, answer -> answer);
    }

    /** Tries a fast path until the process answers {@code unsupported}. */
    <T> T optional(String op, Supplier<T> fast, Supplier<T> plain) {
        if (!unsupported.contains(op)) {
            try {
                return fast.get();
            } catch (UnsupportedOperationException e) {
                unsupported.add(op);
            }
        }
        return plain.get();
    }

    private static <T> T decoded(String op, Json answer, Function<Json, T> decode) {
        try {
            return decode.apply(answer);
        } catch (JsonException | RejectedException e) {
            throw new StorageException(
                    "the answer to " + op + " is malformed (" + e.getMessage() + "): " + Show.json(answer));
        }
    }
}
