package dev.turnproof.tck.internal.harness.gate;

import static dev.turnproof.tck.internal.harness.check.Status.BLOCKED;
import static dev.turnproof.tck.internal.harness.check.Status.FAILED;
import static dev.turnproof.tck.internal.harness.check.Status.KNOWN;
import static dev.turnproof.tck.internal.harness.check.Status.PASSED;
import static dev.turnproof.tck.internal.harness.gate.Gates.check;
import static dev.turnproof.tck.internal.harness.gate.Gates.explain;
import static dev.turnproof.tck.internal.harness.gate.Gates.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
    private static final String ORDER = "a \"list\" is out of order \\ # größer";
    private static final Map<String, String> ONE_DEFECT = Map.of("HIST-901", ORDER, "SCOPE-901", ORDER);

    @TempDir
    Path folder;

    private static Report run(Map<String, String> defects, String... options) {
        return check(new Diagnosed(defects), options);
    }

    private String baseline(String text) throws IOException {
        return "baseline=" + Files.writeString(folder.resolve("known.txt"), text);
    }

    private String baselineOf(Map<String, String> defects, String require) throws IOException {
        run(defects, "write-baseline=" + folder.resolve("known.txt"), require);
        return "baseline=" + explain(folder.resolve("known.txt"));
    }

    @Test
    void oneDefectIsOneFindingInTheFamilyThatItsDiagnosisNames() {
        Report report = run(ONE_DEFECT);

        assertThat(statuses(report)).containsEntry("HIST-901", FAILED).containsEntry("SCOPE-901", BLOCKED);
        assertThat(TextReport.full(report))
                .startsWith("""
                        catalog broken: a list is out of order.

                          1  create (2 times)  -> ok
                          2  list              -> [b, a]  expected: [a, b]

                        Needs: two sessions with one time.
                        Found by HIST-901. It also blocks 1 rule: SCOPE-901.
                        Repeat:""")
                .containsOnlyOnce("BROKEN")
                .containsPattern("catalog +BROKEN +1 finding")
                .containsPattern("history +partly checked .* tripped on what HIST-901 found")
                .containsPattern("scope +not checked +1 blocked");
    }

    @Test
    void theReportsCarryTheFinding() throws IOException {
        run(ONE_DEFECT, "report=" + folder);

        JsonObject finding = JsonObject.parse(Files.readString(folder.resolve("report.json")))
                .array("findings")
                .items()
                .get(0)
                .asObject();
        assertThat(finding.string("family") + " " + finding.string("level")).isEqualTo("catalog MUST");
        assertThat(finding.array("rules").strings()).containsExactly("HIST-901", "SCOPE-901");
        assertThat(finding.array("needs").strings()).containsExactly("two sessions with one time");
        assertThat(finding.array("steps").items()).hasSize(2);
        assertThat(folder.resolve("junit.xml"))
                .content()
                .containsOnlyOnce("<failure")
                .contains("classname=\"turnproof.catalog\" name=\"HIST-901", "Blocked by what HIST-901 found");
        for (String name : List.of("report.html", "summary.md")) {
            assertThat(folder.resolve(name)).content().containsSubsequence("catalog broken", "partly checked");
        }
    }

    @Test
    void otherSignaturesAndUndiagnosedFailuresAreFindingsOfTheirOwn() {
        Report report = run(Map.of("HIST-901", ORDER, "SCOPE-901", "another", "REV-901", Diagnosed.PLAIN));

        assertThat(report.findings()).extracting(Finding::name).containsExactly("catalog-1", "catalog-2", "revision-1");
        assertThat(report.findings().get(2).message()).contains("The race is fair.", "Likely cause: a slip.");
    }

    @Test
    void aWarningBlocksNoFailure() {
        Report report = run(Map.of("HIST-902", ORDER, "SCOPE-901", ORDER));

        assertThat(statuses(report)).containsEntry("HIST-902", BLOCKED).containsEntry("SCOPE-901", FAILED);
        assertThat(report.exitStatus()).isEqualTo(1);
    }

    @Test
    void aStoresOwnFindingBlocksTheEngineOnTopOfItWhicheverRanFirst() {
        String engine = Diagnosed.IN_THE_ENGINE;

        assertThat(statuses(run(Map.of("HIST-901", engine, "SCOPE-901", ORDER, "REV-901", engine))))
                .isEqualTo(Map.of("HIST-901", BLOCKED, "HIST-902", PASSED, "SCOPE-901", FAILED, "REV-901", BLOCKED));
        assertThat(run(Map.of("HIST-901", engine, "HIST-902", ORDER, "REV-901", engine))
                        .withStatus(FAILED))
                .as("neither the engine's own failure nor a warning blocks")
                .hasSize(2);
    }

    @Test
    void aBaselineAcceptsAFindingAndNoOtherDefectOfItsRule() throws IOException {
        String baseline = baselineOf(ONE_DEFECT, "require=history,scope");

        assertThat(run(ONE_DEFECT, baseline, "require=history,scope").exitStatus())
                .isZero();
        assertThat(run(Map.of("REV-901", ORDER), baseline).exitStatus())
                .as("met by another rule")
                .isZero();
        assertThat(run(Map.of("HIST-901", "another", "SCOPE-901", ORDER), baseline)
                        .objections())
                .containsExactly("Broken: catalog (found by HIST-901).");
        assertThat(run(Map.of(), baseline).objections()).containsExactly("Stale in the baseline: HIST-901.");
    }

    @Test
    void aWrittenBaselineAlsoAcceptsAPlainerCaseThatItsFindingBlocks() throws IOException {
        String plain = "missing on read of sessions / after create";
        Map<String, String> defects = Map.of("HIST-901", plain + " / when a restart", "SCOPE-901", plain);

        assertThat(run(defects).findings()).hasSize(1);
        assertThat(run(defects, baselineOf(defects, "require=")).exitStatus()).isZero();
    }

    @Test
    void aLineForAWholeRuleAcceptsThatRuleAlone() throws IOException {
        String header = "# Turnproof baseline, version 1\n";

        assertThat(run(ONE_DEFECT, baseline(header + "HIST-901 ours\nSCOPE-901 ours"))
                        .exitStatus())
                .isZero();
        assertThat(run(ONE_DEFECT, baseline(header + "HIST-901 ours")).objections())
                .containsExactly("Broken: catalog (found by SCOPE-901).");
        assertThat(run(Map.of("HIST-901", ORDER, "REV-901", ORDER), baseline(header + "HIST-901 ours"))
                        .exitStatus())
                .as("a rule that is newer than the line")
                .isZero();
    }

    @Test
    void anAcceptedFindingHidesNoNewFailureOfTheEngine() throws IOException {
        Map<String, String> known = Map.of("HIST-901", ORDER, "SCOPE-901", Diagnosed.IN_THE_ENGINE);
        String baseline = baselineOf(known, "require=");

        assertThat(statuses(run(known, baseline)))
                .containsEntry("HIST-901", KNOWN)
                .containsEntry("SCOPE-901", BLOCKED);
        assertThat(run(Map.of("HIST-901", ORDER, "REV-901", Diagnosed.IN_THE_ENGINE), baseline)
                        .objections())
                .contains("Broken: REV-901.");
    }

    @Test
    void requireRefusesWhatAWarningBlocksUntilTheBaselineAcceptsIt() throws IOException {
        Function<String, Report> run = baseline -> check(
                new Diagnosed(Map.of("HIST-902", ORDER, "SCOPE-901", ORDER)) {
                    @Override
                    public Level levelOf(RuleInfo rule) {
                        return Level.SHOULD;
                    }
                },
                "require=scope",
                baseline);
        Path file = folder.resolve("known.txt");

        assertThat(run.apply("write-baseline=" + file).objections())
                .containsExactly("The required family scope has unchecked rules: SCOPE-901.");
        assertThat(run.apply("baseline=" + explain(file)).exitStatus()).isZero();
    }

    @Test
    void aSavedFindingRunsOnlyItsRuleWithItsCaseSeedAndEffort() throws IOException {
        Report found = run(ONE_DEFECT, "report=" + folder, "seed=7", "effort=quick");
        Path file = folder.resolve("catalog-1.json");
        var seen = new ArrayList<String>();

        Report again = check(
                new Diagnosed(ONE_DEFECT) {
                    @Override
                    public void act(Trial trial) {
                        var settings = trial.subject().settings();
                        seen.add(settings.seed() + " " + settings.effort() + " "
                                + settings.savedCase().orElseThrow().string("moves"));
                        super.act(trial);
                    }
                },
                "replay=" + file,
                "report=" + folder,
                "seed=1",
                "require=scope",
                baseline("HIST-901 ours"));

        assertThat(found.findings().get(0).repeat()).contains("replay=" + file);
        assertThat(seen).containsExactly("7 quick " + ORDER);
        assertThat(again.objections()).containsExactly("Broken: catalog (found by HIST-901).");
        assertThat(run(Map.of(), "replay=" + file, "report=" + folder).exitStatus())
                .isZero();
        assertThat(file).exists();
    }

    @Test
    void aLaterCheckRemovesOnlyTheFilesOfEarlierFindings() throws IOException {
        run(ONE_DEFECT, "report=" + folder);
        Path kept = Files.copy(folder.resolve("catalog-1.json"), folder.resolve("bug-12.json"));
        Path foreign = Files.writeString(folder.resolve("history-1.json"), "{}");

        run(Map.of(), "report=" + folder);

        assertThat(folder.resolve("catalog-1.json")).doesNotExist();
        assertThat(List.of(kept, foreign)).allMatch(Files::exists);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"version":1,"rules":[]}                   | not one of the files
            {"format":"turnproof finding","version":2} | reads version 1
            {"format":"turnproof finding","version":1,"rule":"HSIT-901","seed":1,"effort":"quick"} | Did you mean HIST-901?
            cut off                                    | cannot be replayed
            """)
    void refusesToReplayAnotherFile(String text, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("x.json"), "\ufeff" + text + "\r\n");

        assertThatThrownBy(() -> run(Map.of(), "replay=" + file)).hasMessageContainingAll(file.toString(), cause);
    }

    @Test
    void aSubjectsErrorIsNoCommandToTheBuild() {
        Report report = check(new Scripted(Map.of()) {
            @Override
            public void act(Trial trial) {
                throw new Violation("::warning::a\n::error::b\n  ::stop-commands::c ##[error]d ##vso[task.complete]");
            }
        });

        assertThat(TextReport.full(report))
                .contains("::error::b")
                .doesNotContainPattern("(?m)^\\s*::")
                .doesNotContain("##[", "##vso[");
    }
}
