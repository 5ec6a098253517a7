package dev.turnproof.tck.internal.explorer.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReductionTest {
    private final List<Integer> thousand = IntStream.range(0, 1_000).boxed().toList();
    private final List<Reduction.Threshold> counted = new ArrayList<>();

    @Test
    void aCountIsBisectedToItsThreshold() {
        assertThat(Reduction.fewest(thousand, some -> some.size() > 100, counted::add))
                .hasSize(101);
        assertThat(counted).extracting(count -> count.words("put")).containsExactly("101 puts or more; 100 pass");
    }

    @Test
    void oneItemAmongManyIsFoundAndIsNoCount() {
        assertThat(Reduction.fewest(thousand, some -> some.contains(617), counted::add))
                .containsExactly(617);
        assertThat(counted).isEmpty();
    }

    @Test
    void twoItemsAreFoundTogether() {
        assertThat(Reduction.fewest(thousand.subList(0, 40), some -> some.contains(3) && some.contains(31)))
                .containsExactly(3, 31);
    }
}
