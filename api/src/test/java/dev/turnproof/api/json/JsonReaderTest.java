package dev.turnproof.api.json;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Bytes and characters go to different parsers, which keep tables of the keys that they have seen. */
class JsonReaderTest {
    private static final List<String> PIECES =
            List.of("a", "abcd", "\0", "\uD83D", "\uDE00", "😀", "é", "ÿ", "\uFFFF", "\uFEFF", "\"", "\\", "\n", "漢");

    @Test
    void bytesGiveBackAwkwardKeysAndTextExactly() {
        var random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            JsonObject value = JsonObject.EMPTY.with(text(random), text(random)).with(text(random), i);
            String escaped = value.toString()
                    .chars()
                    .mapToObj(c -> c < 0x80 ? Character.toString(c) : "\\u%04x".formatted(c))
                    .collect(Collectors.joining());

            assertThat(Json.parse(value.toBytes())).isEqualTo(value);
            assertThat(Json.parse(escaped.getBytes(UTF_8))).isEqualTo(value);
        }
    }

    @Test
    void bytesAreNeverTakenForAnotherEncoding() {
        assertThatThrownBy(() -> Json.parse("{\"a\":1}".getBytes(UTF_16LE))).isInstanceOf(JsonException.class);
        assertThatThrownBy(() -> Json.parse("\uFEFF{}".getBytes(UTF_8))).isInstanceOf(JsonException.class);
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(7), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }
}
