package dev.turnproof.tck.internal.transcript.framework;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates between JSON and the maps, lists, strings and numbers that frameworks use for metadata. */
public final class PlainJson {
    /** What a framework's map holds exactly as Longs, and a double does not. */
    public static final List<Json> LONGS = Stream.of(9_007_199_254_740_993L, Long.MAX_VALUE, Long.MIN_VALUE)
            .<Json>map(Json::of)
            .toList();

    private PlainJson() {}

    /** The containers can be changed. */
    public static Map<String, Object> toMap(JsonObject object) {
        return toMap(object, value -> Optional.empty());
    }

    /** @param special takes over the values for which it gives one */
    public static Map<String, Object> toMap(JsonObject object, Function<Json, Optional<Object>> special) {
        var map = new LinkedHashMap<String, Object>();
        object.fields().forEach((name, value) -> map.put(name, toJava(value, special)));
        return map;
    }

    private static @Nullable Object toJava(Json value, Function<Json, Optional<Object>> special) {
        Optional<Object> own = special.apply(value);
        if (own.isPresent()) {
            return own.get();
        }
        if (value instanceof JsonObject object) {
            return toMap(object, special);
        }
        if (value instanceof JsonArray array) {
            return array.items().stream()
                    .map(item -> toJava(item, special))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
        if (value instanceof JsonNumber number) {
            return number.value().scale() <= 0 && number.value().toBigInteger().bitLength() < Long.SIZE
                    ? (Object) number.asLong()
                    : (Object) number.value().doubleValue();
        }
        if (value instanceof JsonString text) {
            return text.value();
        }
        return value == JsonLiteral.NULL ? null : value.asBoolean();
    }

    /** A value that JSON has no type for becomes its text. */
    public static JsonObject fromMap(Map<?, ?> map) {
        return fromJava(map).asObject();
    }

    public static Json fromJava(@Nullable Object value) {
        return fromJava(value, any -> Optional.empty());
    }

    /** @param special takes over the values for which it gives one */
    public static Json fromJava(@Nullable Object value, Function<Object, Optional<Json>> special) {
        Optional<Json> own = Optional.ofNullable(value).flatMap(special);
        if (own.isPresent()) {
            return own.get();
        }
        if (value instanceof Map<?, ?> map) {
            var fields = new LinkedHashMap<String, Json>();
            map.forEach((name, inner) -> fields.put(String.valueOf(name), fromJava(inner, special)));
            return JsonObject.of(fields);
        }
        if (value instanceof Collection<?> items) {
            return JsonArray.of(items, item -> fromJava(item, special));
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return Values.shortest(number);
        }
        if (value instanceof Number number) {
            return JsonNumber.of(new BigDecimal(number.toString()));
        }
        if (value instanceof Boolean flag) {
            return Json.of(flag);
        }
        return value == null ? JsonLiteral.NULL : Json.of(value.toString());
    }
}
