package dev.turnproof.tck.internal.harness.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1}         | {}              | s.a is missing; it was 1
            {}              | {"a":null}      | s.a should not be there, but is null
            {"a":{"b c":1}} | {"a":{"b c":2}} | s.a["b c"] is 2, not 1
            [1,2,3]         | [1,3]           | s has 2 items, not 3: 2 is missing at 1
            [1]             | [1,1]           | s has 2 items, not 1: 1 is surplus at 1
            [1,2]           | [2,1]           | s is out of order: s[0] is 2, not 1
            [1,2]           | [1,"2"]         | s[1] is "2", not 2
            "a\\u200bb"     | "ab"            | s is "ab", not "a\\u200bb"
            """)
    void eachKindOfDifferenceReadsDifferently(String expected, String observed, String wording) {
        assertThat(Difference.between("s", Json.parse(expected), Json.parse(observed)))
                .contains(wording);
    }

    @Test
    void theSameValueSpelledOtherwiseIsNoDifference() {
        assertThat(Difference.between("s", Json.parse("{\"a\":1.0,\"b\":2}"), Json.parse("{\"b\":2,\"a\":1}")))
                .isEmpty();
    }

    @Test
    void aLongTextShowsOnlyThePlace() {
        String text = "x".repeat(100);

        assertThat(Difference.between("s", Json.of(text + "end"), Json.of(text)))
                .contains("s is cut to 100 characters of 103");
        assertThat(Difference.between("s", Json.of(text + "a"), Json.of(text + "?")))
                .contains("s has \"xxxxxxxxxxxx?\" near character 100, not \"xxxxxxxxxxxxa\"");
    }

    @Test
    void bytesAreShownInHex() {
        assertThat(Difference.between("c", new byte[] {1, 0, 2}, new byte[] {1}))
                .contains("c is cut to 1 byte of 3");
        assertThat(Difference.between("c", new byte[] {1, -1}, new byte[] {1, 63}))
                .contains("c has [3f] at byte 1, not [ff]");
    }
}
