package dev.turnproof.api.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

final class JsonReader {
    /** Leaves room for an envelope around a record of the greatest legal depth. */
    private static final int MAX_DEPTH = 128;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private interface Source {
        JsonParser open() throws IOException;
    }

    private JsonReader() {}

    static Json read(String text) {
        return read(() -> FACTORY.createParser(text));
    }

    static Json read(InputStream utf8) {
        return read(() -> FACTORY.createParser(utf8));
    }

    static Json read(byte[] utf8) {
        try {
            return read(() -> FACTORY.createParser(utf8));
        } catch (JsonException e) {
            // The byte parser is the faster one, but refuses an unpaired surrogate in a key.
            return read(new String(utf8, StandardCharsets.UTF_8));
        }
    }

    private static Json read(Source source) {
        try (JsonParser parser = source.open()) {
            Json value = value(parser, parser.nextToken());
            if (parser.nextToken() != null) {
                throw new JsonException("not JSON: more follows the first value");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new JsonException("not JSON: " + e.getOriginalMessage(), e);
        } catch (NumberFormatException e) {
            throw new JsonException("not JSON: a number's exponent is out of range", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Json value(JsonParser parser, @Nullable JsonToken token) throws IOException {
        if (token == null) {
            throw new JsonException("not JSON: the text is empty");
        }
        return switch (token) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_STRING -> new JsonString(parser.getText());
            case VALUE_NUMBER_INT -> new JsonNumber(parser.getText());
            case VALUE_NUMBER_FLOAT -> decimal(parser);
            case VALUE_TRUE -> JsonLiteral.TRUE;
            case VALUE_FALSE -> JsonLiteral.FALSE;
            case VALUE_NULL -> JsonLiteral.NULL;
            default -> throw new JsonException("not JSON: unexpected " + token);
        };
    }

    private static JsonNumber decimal(JsonParser parser) throws IOException {
        var number = new JsonNumber(parser.getText());
        // An exponent that no decimal can hold must fail here, and not in a later comparison.
        var unused = number.value();
        return number;
    }

    private static JsonObject object(JsonParser parser) throws IOException {
        var fields = new Fields(8);
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (!fields.set(name, value(parser, parser.nextToken()))) {
                throw new JsonException("not JSON: the key " + new JsonString(name) + " appears twice");
            }
        }
        return new JsonObject(fields);
    }

    private static JsonArray array(JsonParser parser) throws IOException {
        var items = new ArrayList<Json>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(value(parser, token));
        }
        return JsonArray.of(items);
    }
}
