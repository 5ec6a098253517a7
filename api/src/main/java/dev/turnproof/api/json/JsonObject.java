package dev.turnproof.api.json;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object. Build one from {@link #EMPTY} and {@code with}, or from a map when it has many fields. The typed
 * getters throw a {@link JsonException} that names the field.
 */
public final class JsonObject implements Json {
    public static final JsonObject EMPTY = new JsonObject(new Fields(0));

    private final Fields fields;
    private final int depth;
    private int hash;

    /** Takes the fields over, so the caller must not change them. */
    JsonObject(Fields fields) {
        int deepest = 0;
        for (int i = 0; i < fields.size(); i++) {
            deepest = Math.max(deepest, fields.value(i).depth());
        }
        this.fields = fields;
        this.depth = deepest + 1;
    }

    public static JsonObject of(Map<String, ? extends Json> fields) {
        var copy = new Fields(fields.size());
        fields.forEach(copy::set);
        return new JsonObject(copy);
    }

    /** The values under the names at the same positions. A {@code null} is left out. It is the cheapest way to build an object. */
    public static JsonObject of(List<String> names, @Nullable Json... values) {
        if (names.size() != values.length) {
            throw new IllegalArgumentException(names.size() + " names for " + values.length + " values");
        }
        var fields = new Fields(values.length);
        for (int i = 0; i < values.length; i++) {
            Json value = values[i];
            if (value != null) {
                fields.set(names.get(i), value);
            }
        }
        return new JsonObject(fields);
    }

    public static JsonObject parse(String text) {
        return Json.parse(text).asObject();
    }

    public static JsonObject parse(byte[] utf8) {
        return Json.parse(utf8).asObject();
    }

    public Map<String, Json> fields() {
        return fields;
    }

    Fields inOrder() {
        return fields;
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    public @Nullable Json get(String name) {
        return fields.get(name);
    }

    /** A copy with the field set, or without it when the value is {@code null}. */
    public JsonObject with(String name, @Nullable Json value) {
        if (value == null) {
            return without(name);
        }
        var copy = new Fields(fields, 1);
        copy.set(name, value);
        return new JsonObject(copy);
    }

    /** A copy with the field set, or without it when the value is {@code null}. */
    public JsonObject with(String name, @Nullable String value) {
        return with(name, value == null ? null : Json.of(value));
    }

    public JsonObject with(String name, long value) {
        return with(name, Json.of(value));
    }

    public JsonObject with(String name, boolean value) {
        return with(name, Json.of(value));
    }

    /** A copy with every field of the other object set. */
    public JsonObject withAll(JsonObject other) {
        var copy = new Fields(fields, other.fields.size());
        other.fields.forEach(copy::set);
        return new JsonObject(copy);
    }

    public JsonObject without(String name) {
        return has(name) ? new JsonObject(fields.without(name)) : this;
    }

    public String string(String name) {
        return required(name, Json::asString);
    }

    public long integer(String name) {
        return required(name, Json::asLong);
    }

    public boolean bool(String name) {
        return required(name, Json::asBoolean);
    }

    public JsonObject object(String name) {
        return required(name, Json::asObject);
    }

    public JsonArray array(String name) {
        return required(name, Json::asArray);
    }

    /** The string, or {@code null} when the field is absent or JSON null. */
    public @Nullable String stringOrNull(String name) {
        return optional(name, Json::asString).orElse(null);
    }

    /** The object decoded, or {@code null} when the field is absent or JSON null. */
    public <T> @Nullable T objectOrNull(String name, Function<JsonObject, T> decode) {
        return optional(name, value -> decode.apply(value.asObject())).orElse(null);
    }

    /** The field read as, for example, {@code Json::asLong}; empty when it is absent or JSON null. */
    public <T> Optional<T> optional(String name, Function<Json, T> read) {
        Json value = fields.get(name);
        return value == null || value == JsonLiteral.NULL ? Optional.empty() : Optional.of(required(name, read));
    }

    public <T> T required(String name, Function<Json, T> read) {
        Json value = fields.get(name);
        if (value == null) {
            throw new JsonException("field \"" + name + "\" is missing");
        }
        try {
            return read.apply(value);
        } catch (JsonException e) {
            throw new JsonException("field \"" + name + "\": " + e.getMessage(), e);
        }
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public JsonObject asObject() {
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonObject object && fields.equals(object.fields);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = fields.hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        return JsonWriter.write(this);
    }
}
