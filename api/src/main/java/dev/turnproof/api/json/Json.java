package dev.turnproof.api.json;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * An immutable JSON value. Values are equal when they mean the same: key order and the spelling of numbers do not
 * count. {@code toString()} gives the compact encoding, which escapes U+0000 and unpaired surrogates and so fits any
 * UTF-8 text column.
 */
public sealed interface Json permits JsonObject, JsonArray, JsonString, JsonNumber, JsonLiteral {
    /** @throws JsonException if the text is not exactly one value, repeats a key or is nested past 128 levels */
    static Json parse(String text) {
        return JsonReader.read(text);
    }

    static Json parse(byte[] utf8) {
        return JsonReader.read(utf8);
    }

    /**
     * Parses while the bytes are still arriving, and closes the stream.
     *
     * @throws JsonException also for an unpaired surrogate in a key, which the other two methods take
     */
    static Json parse(InputStream utf8) throws IOException {
        try {
            return JsonReader.read(utf8);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    static JsonString of(String value) {
        return new JsonString(value);
    }

    static JsonNumber of(long value) {
        return JsonNumber.of(value);
    }

    static JsonLiteral of(boolean value) {
        return value ? JsonLiteral.TRUE : JsonLiteral.FALSE;
    }

    /** The compact encoding in UTF-8. */
    default byte[] toBytes() {
        return JsonWriter.toBytes(this);
    }

    /** The length of {@link #toBytes()}, found without encoding. */
    default long encodedSize() {
        return JsonSize.of(this);
    }

    /** Levels of nesting: 0 for a scalar, 1 for a container of scalars. */
    default int depth() {
        return 0;
    }

    default JsonObject asObject() {
        throw JsonException.expected("an object", this);
    }

    default JsonArray asArray() {
        throw JsonException.expected("an array", this);
    }

    default String asString() {
        throw JsonException.expected("a string", this);
    }

    default long asLong() {
        throw JsonException.expected("an integer", this);
    }

    default boolean asBoolean() {
        throw JsonException.expected("true or false", this);
    }
}
