package dev.turnproof.api.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.turnproof.api.error.InvalidCursorException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CatalogPositionTest {
    private static final List<CatalogPosition> IN_ORDER = List.of(
            new CatalogPosition(true, Instant.ofEpochMilli(-5), "z"),
            new CatalogPosition(false, Instant.parse("9999-12-31T23:59:59.999Z"), "z"),
            new CatalogPosition(false, Instant.EPOCH, "Z"),
            new CatalogPosition(false, Instant.EPOCH, "a"),
            new CatalogPosition(false, Instant.EPOCH, "a "),
            new CatalogPosition(false, Instant.EPOCH, "\uff5e"),
            new CatalogPosition(false, Instant.EPOCH, "\ud83d\ude42"),
            new CatalogPosition(false, Instant.ofEpochMilli(-1), "a"));

    @Test
    void comparisonAndSortKeysGiveTheCatalogOrder() {
        assertThat(IN_ORDER).isSorted().doesNotHaveDuplicates();
        assertThat(IN_ORDER.stream().map(CatalogPosition::sortKey).toList())
                .isSortedAccordingTo(Arrays::compareUnsigned);
    }

    @Test
    void aCursorGivesItsPositionBack() {
        assertThat(IN_ORDER.stream().map(CatalogPosition::cursor).map(CatalogPosition::fromCursor))
                .containsExactlyElementsOf(IN_ORDER);
    }

    @Test
    void aDamagedCursorIsRefused() {
        var random = new Random(1);
        for (int i = 0; i < 5_000; i++) {
            var cursor = new StringBuilder(IN_ORDER.get(i % IN_ORDER.size()).cursor());
            int at = random.nextInt(cursor.length());
            if (random.nextBoolean()) {
                cursor.setLength(at);
            } else {
                cursor.setCharAt(at, (char) (cursor.charAt(at) ^ (1 + random.nextInt(255))));
            }

            assertThatExceptionOfType(InvalidCursorException.class)
                    .isThrownBy(() -> CatalogPosition.fromCursor(cursor.toString()));
        }
    }
}
