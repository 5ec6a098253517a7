package dev.turnproof.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class RowTest {
    @Test
    void aWordPicksItsRowsEvenIfAQuickRunLeavesThemOut() {
        assertThat(Row.select(List.of(), true))
                .extracting(Row::name)
                .contains("growth/file")
                .doesNotContain("growth/h2");
        assertThat(Row.select(List.of("growth/h2"), true)).extracting(Row::name).containsExactly("growth/h2");
    }

    @Test
    void aWordThatPicksNothingIsRefusedWithTheNames() {
        assertThatThrownBy(() -> Row.select(List.of("append", "apend"), false))
                .hasMessageContainingAll("\"apend\"", "append/file");
    }
}
