package dev.turnproof.api.json;

/** Counts the bytes that {@link JsonWriter} would write, without writing them. */
final class JsonSize {
    private static final int LONG_ESCAPE = 6;

    private JsonSize() {}

    static long of(Json value) {
        if (value instanceof JsonString string) {
            return quoted(string.value());
        }
        if (value instanceof JsonObject object) {
            Fields fields = object.inOrder();
            long bytes = punctuation(fields.size());
            for (int i = 0; i < fields.size(); i++) {
                bytes += quoted(fields.name(i)) + ":".length() + of(fields.value(i));
            }
            return bytes;
        }
        if (value instanceof JsonArray array) {
            long bytes = punctuation(array.items().size());
            for (Json item : array.items()) {
                bytes += of(item);
            }
            return bytes;
        }
        return value.toString().length();
    }

    /** Two brackets, and the commas. */
    private static long punctuation(int members) {
        return 2L + Math.max(0, members - 1);
    }

    private static long quoted(String text) {
        long bytes = 2L + text.length();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c >= 0x80 || c == '"' || c == '\\') {
                bytes += width(text, i) - 1;
            }
        }
        return bytes;
    }

    /** The bytes of a code unit that is escaped or is not ASCII. Each half of a pair has two of the pair's four. */
    private static int width(String text, int at) {
        char c = text.charAt(at);
        if (c < 0x80) {
            return JsonWriter.SHORT_ESCAPES.indexOf(c) < 0 ? LONG_ESCAPE : 2;
        }
        if (!Character.isSurrogate(c)) {
            return c < 0x800 ? 2 : 3;
        }
        int pair = Character.isHighSurrogate(c) ? text.codePointAt(at) : text.codePointBefore(at + 1);
        return Character.isSupplementaryCodePoint(pair) ? 2 : LONG_ESCAPE;
    }
}
