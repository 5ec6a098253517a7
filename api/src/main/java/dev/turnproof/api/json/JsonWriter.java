package dev.turnproof.api.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

final class JsonWriter {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonWriter() {}

    static String write(Json value) {
        var text = new Pieces();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return escapeUnpairedSurrogates(text.toString());
    }

    private static void write(Json value, JsonGenerator out) throws IOException {
        if (value instanceof JsonString string) {
            out.writeString(string.value());
        } else if (value instanceof JsonObject object) {
            out.writeStartObject();
            Fields fields = object.inOrder();
            for (int i = 0; i < fields.size(); i++) {
                out.writeFieldName(fields.name(i));
                write(fields.value(i), out);
            }
            out.writeEndObject();
        } else if (value instanceof JsonArray array) {
            out.writeStartArray();
            for (Json item : array.items()) {
                write(item, out);
            }
            out.writeEndArray();
        } else {
            out.writeRawValue(value.toString());
        }
    }

    /** UTF-8 cannot hold half a pair, and encoders replace it silently. */
    private static String escapeUnpairedSurrogates(String text) {
        StringBuilder escaped = null;
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isSurrogate(c)) {
                continue;
            }
            if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                i++;
                continue;
            }
            if (escaped == null) {
                escaped = new StringBuilder(text.length() + 16);
            }
            escaped.append(text, copied, i).append("\\u").append(Integer.toHexString(c));
            copied = i + 1;
        }
        return escaped == null
                ? text
                : escaped.append(text, copied, text.length()).toString();
    }

    /** Keeps what the generator flushes as strings. One growing array would take six times the size of a large record. */
    private static final class Pieces extends Writer {
        private final List<String> pieces = new ArrayList<>(1);

        @Override
        public void write(char[] chars, int from, int length) {
            pieces.add(new String(chars, from, length));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}

        @Override
        public String toString() {
            return pieces.size() == 1 ? pieces.get(0) : String.join("", pieces);
        }
    }
}
