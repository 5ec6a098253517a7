package dev.turnproof.tck.internal.explorer.ingredient;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CoveringArrayTest {
    private static final int[] SIZES = {4, 3, 3, 2, 4, 2};

    private static List<int[]> rows(int strength, long seed) {
        var array = new CoveringArray(SIZES, strength);
        var random = new Random(seed);
        var rows = new ArrayList<int[]>();
        while (!array.open().isEmpty()) {
            rows.add(array.next(random));
        }
        return rows;
    }

    private static long combinations(List<int[]> rows, int... ingredients) {
        return rows.stream()
                .map(row -> IntStream.of(ingredients).map(i -> row[i]).boxed().toList())
                .distinct()
                .count();
    }

    @Test
    void everyPairMeetsInFewRowsOnAnySeed() {
        for (long seed = 0; seed < 10; seed++) {
            List<int[]> rows = rows(2, seed);
            for (int a = 0; a < SIZES.length; a++) {
                for (int b = 0; b < a; b++) {
                    assertThat(combinations(rows, a, b)).isEqualTo((long) SIZES[a] * SIZES[b]);
                }
            }
            assertThat(rows).hasSizeLessThan(25);
        }
    }

    @Test
    void everyTripleMeetsAtStrengthThree() {
        assertThat(combinations(rows(3, 1), 0, 2, 4)).isEqualTo(4 * 3 * 4);
    }

    @Test
    void theSeedDecidesTheRows() {
        assertThat(rows(2, 7)).containsExactlyElementsOf(rows(2, 7));
        assertThat(rows(2, 7).toArray()).isNotEqualTo(rows(2, 8).toArray());
    }
}
