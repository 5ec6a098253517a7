package dev.turnproof.api.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.function.Consumer;

final class JsonWriter {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonWriter() {}

    static String write(Json value) {
        var pieces = new ArrayList<String>(1);
        write(value, new Pieces(pieces::add));
        return pieces.size() == 1 ? pieces.get(0) : String.join("", pieces);
    }

    /** Never makes the whole text, which with its encoding can take six times the size of the result. */
    static byte[] toBytes(Json value) {
        var pieces = new ArrayList<byte[]>(1);
        write(value, new Pieces(piece -> pieces.add(piece.getBytes(StandardCharsets.UTF_8))));
        if (pieces.size() == 1) {
            return pieces.get(0);
        }
        var whole = ByteBuffer.allocate(
                Math.toIntExact(pieces.stream().mapToLong(piece -> piece.length).sum()));
        pieces.forEach(whole::put);
        return whole.array();
    }

    private static void write(Json value, Pieces text) {
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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

    /** Passes on what the generator flushes. One growing array would take six times the size of a large record. */
    private static final class Pieces extends Writer {
        private final Consumer<String> sink;

        /** The first half of a pair waits here for the next piece. At least a quote always follows it. */
        private String held = "";

        Pieces(Consumer<String> sink) {
            this.sink = sink;
        }

        @Override
        public void write(char[] chars, int from, int length) {
            String piece = held.concat(new String(chars, from, length));
            int end = piece.length();
            end -= end > 0 && Character.isHighSurrogate(piece.charAt(end - 1)) ? 1 : 0;
            held = piece.substring(end);
            sink.accept(escapeUnpairedSurrogates(piece.substring(0, end)));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
