package dev.turnproof.tck.internal.explorer.ingredient;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Texts that some backend changes or refuses, by the kind of trouble. */
public enum Texts {
    EMOJI("\ud83d\ude42", "a\ud83d\ude42b", "\ud83d\udc69\u200d\ud83d\udcbb", "\ud840\udc00", "\udbff\udfff"),
    SCRIPTS(
            "caf\u00e9",
            "\u20ac\u201cq\u201d",
            "\u5c0d\u8a71",
            "\u0645\u0631\u062d\u0628\u0627",
            "\u0130\u0131\u00df\u03c2"),
    UNNORMALISED("e\u0301", "\u00e9e\u0301", "\ufb01\u2126\u212b", "\uff21\u00b2", "\u1112\u1161\u11ab"),
    NUL("\0", "a\0b", "end\0"),
    UNPAIRED_SURROGATES("\ud83d", "a\ude42b", "\ude42\ud83d", "\udc80\udcff"),
    EMPTY(""),
    SPACES(" ", " lead", "trail  ", "a  b", "\ttab\t", "\u00a0\u3000"),
    LINE_BREAKS("a\nb", "a\r\nb", "a\rb", "end\n", "\n\n", "a\u2028b\u2029c", "a\u0085b\u000bc\fd"),
    INVISIBLE(
            "\ufeffa",
            "a\u200b\u00adb\u202e",
            "\u0001\b\u001a\u001b[0m\u001e\u001f\u007f",
            "\u0080\u009f",
            "\ufffd\ufffe\uffff"),
    ESCAPES(
            "back\\slash\\",
            "\\n\\t\\\\",
            "\\u0000 \\ud83d",
            "\"quoted\"",
            "it's ''; --",
            "<script>&amp;</script>]]>",
            "%s %41 a+b 100%",
            "${a} {{b}} $1 $& ? :c",
            "a,b|c;d\te"),
    /** Text that a backend may take for something else, and give back as that. */
    LOOKALIKES(
            "{\"a\": 1}",
            "[1, 2]",
            "null",
            "true",
            "NaN",
            "007",
            "1.50",
            "1e3",
            "2027-01-02T03:04:05Z",
            "2027-01-02T03:04:05.678901+05:45",
            "2027-01-02T03:04:05.000Z",
            "6F9619FF-8B86-D011-B42D-00C04FC964FF",
            "507f1f77bcf86cd799439011",
            "data:image/png;base64,AAEC",
            "\\N",
            "$name",
            "Write to MiXed@Example.org with the key sk-abcdefghijklmnopqrstuvwx, card 4111 1111 1111 1111.");

    private static final byte[] ALPHABET =
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .".getBytes(StandardCharsets.US_ASCII);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> examples;

    Texts(String... examples) {
        this.examples = List.of(examples);
    }

    public List<String> examples() {
        return examples;
    }

    public static List<String> all() {
        return Arrays.stream(values()).flatMap(kind -> kind.examples.stream()).toList();
    }

    /** ASCII that needs no escape, hardly compresses and never repeats, so that a misplaced part shows. */
    public static String plain(int length, Random random) {
        byte[] bytes = Bytes.random(length, random);
        for (int i = 0; i < length; i++) {
            bytes[i] = ALPHABET[bytes[i] & 63];
        }
        return new String(bytes, StandardCharsets.US_ASCII);
    }

    /** At most this many bytes of UTF-8. It grows by a third where all but ASCII is escaped. */
    public static String partlyChinese(int bytes, Random random) {
        int characters = bytes / 9;
        return "\u5c0d".repeat(characters) + plain(bytes - 3 * characters, random);
    }

    /** Characters of one to four bytes in uneven turns, so that any cut by bytes or by UTF-16 units splits some. */
    public static String wide(int characters, Random random) {
        int[] choice = {'a', 0xe9, 0x5c0d, 0x20ac, 0x1f642, 0x1f680};
        byte[] noise = Bytes.random(characters, random);
        char[] text = new char[2 * characters];
        int length = 0;
        for (byte pick : noise) {
            length += Character.toChars(choice[(pick & 0xff) % choice.length], text, length);
        }
        return new String(text, 0, length);
    }

    /** Every character of the basic plane but U+0000 and the surrogates. */
    public static String everyCharacter() {
        int[] all = IntStream.rangeClosed(1, 0xffff)
                .filter(c -> !Character.isSurrogate((char) c))
                .toArray();
        return new String(all, 0, all.length);
    }
}
