package dev.turnproof.selftest.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;

class KnownDefectsTest {
    private static final Path MANUAL = Path.of("../../docs/gallery.md");

    @ParameterizedTest(name = "{0}: {1}")
    @CsvFileSource(resources = "known-defects.txt", delimiter = '|')
    void hasItsFaultOrAReasonInTheManual(ArgumentsAccessor row) throws IOException {
        String source = row.getString(0);
        String fault = row.getString(1);

        if (fault == null) {
            assertThat(Files.readString(MANUAL)).contains("| " + source + " | " + row.getString(2) + " |");
        } else {
            assertThat(Gallery.matching(source).stream().map(Exhibit::name)).contains(fault);
        }
    }

    @Test
    void theBaselineHasItsFortyFaults() {
        assertThat(Gallery.matching("baseline").stream().map(Exhibit::name).distinct())
                .hasSize(40);
    }
}
