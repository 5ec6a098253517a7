package dev.turnproof.tck.checkpoint;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint's state as the map that a graph holds. JSON has no bytes and one kind of number, so
 * {@code {"$bytes": "00ff"}} stands for a byte array, and {@code {"$long": 1}} for a Long that would fit an int.
 */
public final class JavaState {
    private static final String BYTES = "$bytes";
    private static final String LONG = "$long";

    private JavaState() {}

    public static Map<String, @Nullable Object> toMap(JsonObject state) {
        var map = new HashMap<String, @Nullable Object>();
        state.fields().forEach((key, value) -> map.put(key, toJava(value)));
        return map;
    }

    private static @Nullable Object toJava(Json value) {
        if (value instanceof JsonObject object) {
            boolean tag = object.fields().size() == 1;
            if (tag
                    && object.get(BYTES) instanceof JsonString hex
                    && hex.value().matches("([0-9a-f]{2})+")) {
                return HexFormat.of().parseHex(hex.value());
            }
            return tag && object.get(LONG) instanceof JsonNumber number ? (Object) number.asLong() : toMap(object);
        }
        if (value instanceof JsonArray array) {
            var list = new ArrayList<@Nullable Object>();
            array.items().forEach(item -> list.add(toJava(item)));
            return list;
        }
        if (value instanceof JsonNumber number) {
            BigDecimal exact = number.value();
            if (exact.compareTo(BigDecimal.valueOf(exact.intValue())) == 0) {
                return exact.intValue();
            }
            return exact.compareTo(BigDecimal.valueOf(exact.longValue())) == 0
                    ? (Object) exact.longValue()
                    : (Object) exact.doubleValue();
        }
        if (value instanceof JsonString text) {
            return text.value();
        }
        return value.equals(JsonLiteral.NULL) ? null : value.asBoolean();
    }

    public static JsonObject fromMap(Map<?, ?> state) {
        var fields = new LinkedHashMap<String, Json>();
        state.forEach((key, value) -> fields.put(String.valueOf(key), fromJava(value)));
        return JsonObject.of(fields);
    }

    private static Json fromJava(@Nullable Object value) {
        if (value == null) {
            return JsonLiteral.NULL;
        }
        if (value instanceof Map<?, ?> map) {
            return fromMap(map);
        }
        if (value instanceof List<?> list) {
            return JsonArray.of(list, JavaState::fromJava);
        }
        if (value instanceof byte[] bytes) {
            return JsonObject.EMPTY.with(BYTES, HexFormat.of().formatHex(bytes));
        }
        if (value instanceof Long number && number == number.intValue()) {
            return JsonObject.EMPTY.with(LONG, number);
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return Values.shortest(number);
        }
        if (value instanceof Integer || value instanceof Long) {
            return Json.of(((Number) value).longValue());
        }
        if (value instanceof Boolean flag) {
            return Json.of(flag);
        }
        // The kit puts no other type, so one that comes back must differ from what was put.
        return Json.of(value instanceof String text ? text : value.getClass().getName() + " " + value);
    }
}
