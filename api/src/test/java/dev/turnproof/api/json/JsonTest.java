package dev.turnproof.api.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @Test
    void anyCodeUnitsSurviveUtf8InKeysAndStrings() {
        char[] alphabet = {0, '\n', '"', '\\', 'a', 0x7f, 0xe9, 0x2028, 0xd83d, 0xde42, 0xfeff, 0xffff};
        var random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(6), 0, alphabet.length).forEach(pick -> text.append(alphabet[pick]));
            Json value = JsonObject.EMPTY.with(text.toString(), text.toString());

            assertThat(Json.parse(value.toBytes())).isEqualTo(value);
            assertThat(value.encodedSize()).isEqualTo(value.toBytes().length);
            assertThat(value.toString()).doesNotContain("\0", "\n");
        }
    }

    @Test
    void sizeIsThatOfTheEncoding() {
        Stream.concat(
                        IntStream.rangeClosed(0, Character.MAX_VALUE).mapToObj(c -> Json.of(String.valueOf((char) c))),
                        Stream.of("{}", "[]", "[[],{},null,true,-1.50e3]", "{\"a\":[1],\"b\":false}")
                                .map(Json::parse))
                .forEach(value -> assertThat(value.encodedSize()).isEqualTo(value.toBytes().length));
    }

    @Test
    void keyOrderAndSpellingDoNotCount() {
        Json one = Json.parse("{\"a\":1.0,\"b\":-0}");
        Json other = Json.parse("{ \"b\": 0, \"a\": 10e-1 }");

        assertThat(one).isEqualTo(other).hasSameHashCodeAs(other);
        assertThat(Json.parse("9007199254740993")).isNotEqualTo(Json.parse("9007199254740992"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[1,]", "1 2", "{\"a\":1,\"a\":2}", "NaN", "1e99999999999", "'a'"})
    void refusesWhatIsNotOneValue(String text) {
        assertThatExceptionOfType(JsonException.class).isThrownBy(() -> Json.parse(text));
    }

    @Test
    void refusesEndlessNesting() {
        assertThat(Json.parse("[".repeat(128) + "]".repeat(128)).depth()).isEqualTo(128);
        assertThatExceptionOfType(JsonException.class).isThrownBy(() -> Json.parse("[".repeat(100_000)));
    }

    @Test
    void aWrongShapeNamesTheFieldAndNotItsValue() {
        assertThatExceptionOfType(JsonException.class)
                .isThrownBy(() -> JsonObject.parse("{\"seq\":\"secret\"}").integer("seq"))
                .withMessage("field \"seq\": expected an integer but found a string");
    }

    @Test
    void longTextEncodesAlikeWhereverItsPairsFall() {
        for (String lead : List.of("", "x")) {
            String pairs = lead + "🙂".repeat(20_000);
            assertThat(Json.of(pairs).toBytes()).isEqualTo(('"' + pairs + '"').getBytes(StandardCharsets.UTF_8));
            assertThat(Json.of(lead + "\ud83d".repeat(20_000)).toString())
                    .isEqualTo('"' + lead + "\\ud83d".repeat(20_000) + '"');
        }
    }
}
