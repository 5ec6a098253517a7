package dev.turnproof.api.json;

import java.util.Objects;

/** A JSON string: any sequence of UTF-16 code units. */
public record JsonString(String value) implements Json {
    public JsonString {
        Objects.requireNonNull(value, "value");
    }

    @Override
    public String asString() {
        return value;
    }

    @Override
    public String toString() {
        return JsonWriter.write(this);
    }
}
