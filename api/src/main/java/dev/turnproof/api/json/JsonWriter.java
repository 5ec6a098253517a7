package dev.turnproof.api.json;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Encodes straight to UTF-8, in one pass. Jackson's generator for bytes escapes every emoji, and the way round through
 * its generator for text takes twice as long.
 */
final class JsonWriter {
    /** The characters that have an escape of one letter, and those letters. */
    static final String SHORT_ESCAPES = "\"\\\b\t\n\f\r";

    private static final String ESCAPE_LETTERS = "\"\\btnfr";
    private static final int LARGEST_PIECE = 64 << 10;
    private static final int WIDEST_CHARACTER = 6;

    /** Each ends on a whole character. One growing array would take three times the size of a large record. */
    private final List<ByteBuffer> pieces = new ArrayList<>(1);

    private byte[] piece = new byte[256];
    private int at;

    private JsonWriter() {}

    static String write(Json value) {
        List<ByteBuffer> pieces = encode(value);
        var texts = new String[pieces.size()];
        for (int i = texts.length - 1; i >= 0; i--) {
            ByteBuffer bytes = pieces.remove(i);
            texts[i] = new String(bytes.array(), bytes.arrayOffset(), bytes.limit(), StandardCharsets.UTF_8);
        }
        return texts.length == 1 ? texts[0] : String.join("", texts);
    }

    static byte[] toBytes(Json value) {
        List<ByteBuffer> pieces = encode(value);
        int size = 0;
        for (ByteBuffer bytes : pieces) {
            size = Math.addExact(size, bytes.limit());
        }
        var all = ByteBuffer.allocate(size);
        pieces.forEach(all::put);
        return all.array();
    }

    private static List<ByteBuffer> encode(Json value) {
        var writer = new JsonWriter();
        writer.value(value);
        writer.pieces.add(ByteBuffer.wrap(writer.piece, 0, writer.at));
        return writer.pieces;
    }

    private void value(Json value) {
        if (value instanceof JsonString string) {
            quoted(string.value());
        } else if (value instanceof JsonObject object) {
            Fields fields = object.inOrder();
            put('{');
            for (int i = 0; i < fields.size(); i++) {
                separate(i);
                quoted(fields.name(i));
                put(':');
                value(fields.value(i));
            }
            put('}');
        } else if (value instanceof JsonArray array) {
            put('[');
            for (int i = 0; i < array.items().size(); i++) {
                separate(i);
                value(array.items().get(i));
            }
            put(']');
        } else {
            ascii(value.toString());
        }
    }

    private void separate(int position) {
        if (position > 0) {
            put(',');
        }
    }

    private void quoted(String text) {
        put('"');
        for (int i = plain(text, 0); i < text.length(); i = plain(text, i)) {
            int c = text.codePointAt(i);
            character(c);
            i += Character.charCount(c);
        }
        put('"');
    }

    /** Copies the ASCII that needs no escape, as far as the piece has room, and returns where it stopped. */
    private int plain(String text, int from) {
        byte[] out = piece;
        int shift = at - from;
        int end = Math.min(text.length(), out.length - shift);
        int i = from;
        for (; i < end; i++) {
            char c = text.charAt(i);
            if (c < ' ' || c >= 0x80 || c == '"' || c == '\\') {
                break;
            }
            out[i + shift] = (byte) c;
        }
        at = i + shift;
        return i;
    }

    private void character(int c) {
        reserve(WIDEST_CHARACTER);
        int escape = c < 0x80 ? SHORT_ESCAPES.indexOf(c) : -1;
        if (escape >= 0) {
            put('\\');
            put(ESCAPE_LETTERS.charAt(escape));
        } else if (c < ' ') {
            ascii("\\u" + HexFormat.of().withUpperCase().toHexDigits((char) c));
        } else if (c < 0x80) {
            put(c);
        } else if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
            // UTF-8 cannot hold half a pair, and encoders replace it silently.
            ascii("\\u" + Integer.toHexString(c));
        } else {
            int following = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            put((0xFF80 >> following) | (c >> (6 * following)));
            while (following-- > 0) {
                put(0x80 | ((c >> (6 * following)) & 0x3F));
            }
        }
    }

    private void ascii(String text) {
        for (int i = 0; i < text.length(); i++) {
            put(text.charAt(i));
        }
    }

    private void put(int oneByte) {
        reserve(1);
        piece[at++] = (byte) oneByte;
    }

    private void reserve(int bytes) {
        if (piece.length - at < bytes) {
            pieces.add(ByteBuffer.wrap(piece, 0, at));
            piece = new byte[Math.min(4 * piece.length, LARGEST_PIECE)];
            at = 0;
        }
    }
}
