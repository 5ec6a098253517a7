package dev.turnproof.tck.internal.harness.gate;

import static dev.turnproof.tck.internal.harness.check.Status.FAILED;
import static dev.turnproof.tck.internal.harness.gate.Gates.check;
import static dev.turnproof.tck.internal.harness.gate.Gates.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Ruling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("known.txt"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HIST-901  größer 理由",
                "\ufeff# known\r\n\r\n  hist-901:\tgrößer 理由 \r\n",
                "HIST-901 # größer 理由\r",
                "\u00a0HIST-901\u00a0\u2013 größer 理由\n\n",
                "HIST-901,größer 理由\nHIST-901 - größer 理由\n"
            })
    void readsAFileAsPeopleSaveIt(String text) throws IOException {
        Report report = check(Map.of("HIST-901", FAILED), "baseline=" + file(text), "fail-fast=true");

        assertThat(report.exitStatus()).isZero();
        assertThat(report.withStatus(Status.KNOWN)).extracting(Ruling::excuse).containsExactly("größer 理由");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HIST-901                          | gives no reason
            HIST-901: -                       | gives no reason
            HSIT-901 why                      | Did you mean HIST-901?
            : why                             | is no rule
            '# Turnproof baseline, version 3' | reads up to version 2
            HIST-901 not yet explained: x     | still has a placeholder
            HIST-901 finding "a list"         | gives no reason
            HIST-901 finding "a list  why     | straight double quotes
            """)
    void namesTheLineThatItCannotUse(String line, String cause) throws IOException {
        Path file = file("\n" + line);

        assertThatThrownBy(() -> check(Map.of(), "baseline=" + file))
                .hasMessageStartingWith("Line 2 ")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
    void namesAnotherEncoding(String encoding) throws IOException {
        Path file = Files.write(folder.resolve("known.txt"), "HIST-901 größer".getBytes(encoding));

        assertThatThrownBy(() -> check(Map.of(), "baseline=" + file)).hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void anEntryIsStaleWhenItsRulePassesUnlessThatDependsOnTiming() throws IOException {
        String baseline = "baseline=" + file("HIST-901 fixed by now\nREV-901 sometimes");

        assertThat(check(Map.of(), baseline).objections()).containsExactly("Stale in the baseline: HIST-901.");
        assertThat(check(Map.of(), baseline).exitStatus()).isEqualTo(1);
        assertThat(check(Map.of(), baseline, "only=revision").exitStatus()).isZero();
    }

    @Test
    void excusesNeitherAnotherFailureNorAnUndecidedRule() throws IOException {
        String baseline = "baseline=" + file("HIST-901 known");

        assertThat(check(Map.of("HIST-901", FAILED, "SCOPE-901", FAILED), baseline)
                        .exitStatus())
                .isEqualTo(1);
        assertThat(check(Map.of("HIST-901", Status.INCONCLUSIVE), baseline).exitStatus())
                .isEqualTo(2);
    }

    @Test
    void excusesARuleThatIsNotApplicableInARequiredFamily() throws IOException {
        Report report = check(
                Map.of("HIST-901", Status.NOT_APPLICABLE), "require=history", "baseline=" + file("HIST-901 no disk"));

        assertThat(report.exitStatus()).isZero();
        assertThat(statuses(report)).containsEntry("HIST-901", Status.NOT_APPLICABLE);
    }

    @Test
    void aWrittenBaselinePassesTheSameSubjectOnceItIsExplained() throws IOException {
        Path file = folder.resolve("new/known.txt");
        Map<String, Status> outcomes = Map.of("HIST-901", FAILED, "REV-901", FAILED);

        assertThat(check(outcomes, "write-baseline=" + file).exitStatus()).isEqualTo(1);
        assertThat(file).content().contains("HIST-901  Not yet explained: It went wrong\n");
        assertThatThrownBy(() -> check(outcomes, "baseline=" + file)).hasMessageContaining("placeholder");
        assertThat(check(outcomes, "baseline=" + Gates.explain(file)).exitStatus())
                .isZero();
    }

    @Test
    void anUpdateKeepsCommentsReasonsAndRulesThatDidNotRun() throws IOException {
        Path file = file("# ours\nHIST-901 fixed by now\nHIST-902 our reason\nREV-901 not selected\n");

        check(Map.of("HIST-902", FAILED, "SCOPE-901", FAILED), "write-baseline=" + file, "only=history,scope");

        assertThat(file)
                .hasContent(
                        "# ours\nHIST-902 our reason\nREV-901 not selected\nSCOPE-901  Not yet explained: It went wrong\n");
    }

    @Test
    void refusesAFilePastItsLimit() throws IOException {
        Path file = file("#".repeat((4 << 20) + 1));

        assertThatThrownBy(() -> check(Map.of(), "baseline=" + file)).hasMessageContaining("larger than 4 MiB");
    }

    @Test
    void neverOverwritesAnotherKindOfFile() throws IOException {
        Path file = file("<project/>");

        assertThatThrownBy(() -> check(Map.of(), "write-baseline=" + file)).isInstanceOf(CannotRunException.class);
        assertThat(file).hasContent("<project/>");
    }
}
