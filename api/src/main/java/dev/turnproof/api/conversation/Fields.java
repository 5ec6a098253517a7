package dev.turnproof.api.conversation;

import dev.turnproof.api.json.JsonObject;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Readers that this package's records share. */
final class Fields {
    private Fields() {}

    static <T> @Nullable T objectOrNull(JsonObject json, String field, Function<JsonObject, T> decode) {
        return json.optional(field, value -> decode.apply(value.asObject())).orElse(null);
    }
}
