package dev.turnproof.selftest.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class GalleryCommandTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @Test
    void runPrintsTheFailureThatTheManualShows() throws IOException {
        assertThat(execute("run", "update-ignores-the-revision")).isZero();

        assertThat(output()).contains("REV-02 broken");
        assertThat(Files.readString(Path.of("../../docs/gallery.md"))).contains(output());
    }

    @Test
    void listFindsAFaultByItsReportItsRuleOrItsWords() {
        for (String which : List.of("spring-projects/spring-ai#4739", "hist-04", "Whole Seconds, which tie")) {
            printed.reset();

            assertThat(execute("list", which)).isZero();
            assertThat(output()).contains("store/positions-are-times-of-whole-seconds-which-tie  HIST-04");
        }
    }

    @Test
    void measureTriesOnlyWhatDependsOnTiming() {
        assertThat(execute("measure", "update-ignores-the-revision")).isEqualTo(2);
        assertThat(output()).contains("None of these faults depends on timing.");
    }

    @Test
    void diagnoseCountsTheFindingsOfAFault() {
        assertThat(execute("diagnose", "transcript/surrogate-replaced")).isZero();

        assertThat(output())
                .contains("history, by HIST-361", "1 have one finding, of at most 15 steps", "1 break no other family");
    }

    @Test
    void twoUnrelatedDefectsGetAFindingEach() {
        assertThat(execute("pair", "store/the-order-ignores-pins", "baseline/nul-is-removed"))
                .isZero();

        assertThat(output()).contains("[a pinned session]", "with U+0000", "Both findings: 1 of 1 pairs");
    }

    @Test
    void anUnknownFaultIsRefused() {
        assertThat(execute("run", "no such fault")).isEqualTo(2);
        assertThat(output()).startsWith("No fault matches \"no such fault\".");
    }

    @Test
    void runningEverythingMustBeAskedFor() {
        assertThat(execute("run")).isEqualTo(2);
        assertThat(output()).contains("gallery run WHICH", "Groups: baseline, store");
    }

    private int execute(String... arguments) {
        return new GalleryCommand(new PrintStream(printed, true, StandardCharsets.UTF_8)).execute(List.of(arguments));
    }

    private String output() {
        return printed.toString(StandardCharsets.UTF_8).replace("\r\n", "\n");
    }
}
