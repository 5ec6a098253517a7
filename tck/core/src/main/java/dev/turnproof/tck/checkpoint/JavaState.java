package dev.turnproof.tck.checkpoint;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.tck.internal.transcript.framework.PlainJson;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint's state as the map that a graph holds. JSON has no bytes and one kind of number, so
 * {@code {"$bytes": "00ff"}} stands for a byte array, and {@code {"$long": 1}} for a Long that would fit an int.
 */
public final class JavaState {
    private static final String BYTES = "$bytes";
    private static final String LONG = "$long";
    private static final List<Class<?>> PUT =
            List.of(Map.class, List.class, String.class, Boolean.class, Integer.class, Long.class, Double.class);

    private JavaState() {}

    public static Map<String, @Nullable Object> toMap(JsonObject state) {
        return new HashMap<>(PlainJson.toMap(state, JavaState::toJava));
    }

    private static Optional<Object> toJava(Json value) {
        if (value instanceof JsonObject tag && tag.fields().size() == 1) {
            if (tag.get(BYTES) instanceof JsonString hex && hex.value().matches("([0-9a-f]{2})+")) {
                return Optional.of(HexFormat.of().parseHex(hex.value()));
            }
            return tag.get(LONG) instanceof JsonNumber number ? Optional.of(number.asLong()) : Optional.empty();
        }
        return value instanceof JsonNumber number
                        && number.equals(Json.of(number.value().intValue()))
                ? Optional.of(number.value().intValue())
                : Optional.empty();
    }

    public static JsonObject fromMap(Map<?, ?> state) {
        return PlainJson.fromJava(state, JavaState::fromJava).asObject();
    }

    private static Optional<Json> fromJava(Object value) {
        if (value instanceof byte[] bytes) {
            return Optional.of(JsonObject.EMPTY.with(BYTES, HexFormat.of().formatHex(bytes)));
        }
        if (value instanceof Long number && number == number.intValue()) {
            return Optional.of(JsonObject.EMPTY.with(LONG, number));
        }
        // The kit puts no other type, so one that comes back must differ from what was put.
        return PUT.stream().anyMatch(type -> type.isInstance(value))
                ? Optional.empty()
                : Optional.of(Json.of(value.getClass().getName() + " " + value));
    }
}
