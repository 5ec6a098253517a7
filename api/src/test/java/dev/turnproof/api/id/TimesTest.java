package dev.turnproof.api.id;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.json.JsonException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @Test
    void agreesWithTheStandardFormatterOnBothSidesOfTheFourDigitYears() {
        DateTimeFormatter standard =
                new DateTimeFormatterBuilder().appendInstant(3).toFormatter();
        new Random(1).longs(5_000, -70_000_000_000_000L, 280_000_000_000_000L).forEach(millis -> {
            Instant time = Instant.ofEpochMilli(millis);

            assertThat(Times.format(time.plusNanos(999_999))).isEqualTo(standard.format(time));
            assertThat(Times.parse(standard.format(time))).isEqualTo(time);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-02-29T03:04:05.678Z",
                "2027-01-02T24:00:00.000Z",
                "2027-01-02T23:59:60.000Z",
                "2027-00-02T03:04:05.678Z",
                "2027-01-02 03:04:05.678Z",
                "2027-01-02T03:04:+5.678Z",
                "2027-01-02T03:04:05Z",
                "２027-01-02T03:04:05.678Z"
            })
    void refusesAnyOtherSpelling(String text) {
        assertThatThrownBy(() -> Times.parse(text)).isInstanceOf(JsonException.class);
    }
}
