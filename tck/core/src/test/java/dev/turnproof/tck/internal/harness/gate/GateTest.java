package dev.turnproof.tck.internal.harness.gate;

import static dev.turnproof.tck.internal.harness.check.Status.FAILED;
import static dev.turnproof.tck.internal.harness.check.Status.INCONCLUSIVE;
import static dev.turnproof.tck.internal.harness.check.Status.NOT_APPLICABLE;
import static dev.turnproof.tck.internal.harness.check.Status.NOT_RUN;
import static dev.turnproof.tck.internal.harness.check.Status.PASSED;
import static dev.turnproof.tck.internal.harness.check.Status.WARNED;
import static dev.turnproof.tck.internal.harness.gate.Gates.check;
import static dev.turnproof.tck.internal.harness.gate.Gates.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PASSED         | PASSED         | PASSED       | only=             | 0
            FAILED         | PASSED         | PASSED       | only=             | 1
            PASSED         | FAILED         | PASSED       | only=             | 0
            NOT_APPLICABLE | PASSED         | PASSED       | only=             | 0
            INCONCLUSIVE   | PASSED         | PASSED       | only=             | 2
            PASSED         | INCONCLUSIVE   | PASSED       | only=             | 2
            PASSED         | PASSED         | NOT_RUN      | only=             | 2
            FAILED         | INCONCLUSIVE   | NOT_RUN      | only=             | 1
            NOT_APPLICABLE | NOT_APPLICABLE | FAILED       | only=history      | 2
            PASSED         | PASSED         | FAILED       | only=History      | 0
            PASSED         | FAILED         | PASSED       | require=history   | 0
            PASSED         | NOT_APPLICABLE | PASSED       | require=history   | 1
            PASSED         | PASSED         | INCONCLUSIVE | require=scope     | 1
            PASSED         | PASSED         | PASSED       | require=replay    | 1
            NOT_RUN        | PASSED         | PASSED       | require=scope     | 2
            """)
    void exitsAsDocumented(Status first, Status advice, Status third, String option, int exit) {
        Report report = check(Map.of("HIST-901", first, "HIST-902", advice, "SCOPE-901", third), option);

        assertThat(report.exitStatus()).isEqualTo(exit);
        assertThat(report.objections().isEmpty()).isEqualTo(exit == 0);
    }

    @Test
    void aFilterCannotEmptyARequiredFamily() {
        Report report = check(Map.of(), "only=hist-901, scope", "require=history,scope");

        assertThat(statuses(report)).containsOnlyKeys("HIST-901", "SCOPE-901");
        assertThat(report.objections()).containsExactly("The required family history has unchecked rules: HIST-902.");
    }

    @Test
    void failFastPassesAWarningAndStopsAtAFailure() {
        Report report = check(Map.of("HIST-902", FAILED, "SCOPE-901", FAILED), "fail-fast=true");

        assertThat(statuses(report))
                .isEqualTo(Map.of("HIST-901", PASSED, "HIST-902", WARNED, "SCOPE-901", FAILED, "REV-901", NOT_RUN));
        assertThat(report.exitStatus()).isEqualTo(1);
    }

    @Test
    void aFamilyWithAnUndecidedRuleDoesNotHold() {
        String text = TextReport.full(check(Map.of("HIST-901", INCONCLUSIVE, "SCOPE-901", NOT_APPLICABLE)));

        assertThat(text)
                .containsPattern("history +undecided +1 passed, 1 inconclusive")
                .containsPattern("scope +not checked +1 not applicable")
                .containsPattern("revision +holds +1 passed")
                .contains("Not applicable: it is not claimed (SCOPE-901)");
    }

    @Test
    void aFailureEndsWithHowToRepeatItAndNoPassword() {
        Report report = check(new Scripted(Map.of()) {
            @Override
            public void act(Trial trial) {
                throw new Violation("The login hunter22 was refused.");
            }
        });

        assertThat(report.rulings().get(0).message()).endsWith("\nRepeat: again db?password=*** HIST-901 {seed=42}");
        assertThat(TextReport.full(report) + TextReport.summary(report))
                .contains("The login *** was")
                .doesNotContain("hunter22");
    }

    @Test
    void aFixturesNotesReachTheReport() {
        Report report = check(new Scripted(Map.of()) {
            @Override
            public List<String> notes() {
                return List.of("It logs in with hunter22.");
            }
        });

        assertThat(TextReport.full(report)).contains("It logs in with ***.");
    }

    @Test
    void aFixtureWeighsRulesForItsOwnFramework() {
        Report report = check(new Scripted(Map.of("HIST-901", FAILED, "HIST-902", FAILED, "SCOPE-901", FAILED)) {
            @Override
            public Level levelOf(RuleInfo rule) {
                return rule.id().equals("HIST-902") ? Level.MUST : Level.SHOULD;
            }

            @Override
            public Optional<String> whyNotApplicable(RuleInfo rule) {
                return rule.family() == Family.SCOPE ? Optional.of("it has no scopes") : Optional.empty();
            }
        });

        assertThat(statuses(report))
                .containsAllEntriesOf(Map.of("HIST-901", WARNED, "HIST-902", FAILED, "SCOPE-901", NOT_APPLICABLE));
        assertThat(report.rulings().get(0).rule().level()).isEqualTo(Level.SHOULD);
    }

    @Test
    void aSubjectThatCannotStartStillReplacesTheLastReport(@TempDir Path folder) {
        check(Map.of(), "report=" + folder);
        Report report = check(
                new Scripted(Map.of()) {
                    @Override
                    public Storage provision(Storage storage) throws IOException {
                        throw new IOException("no database");
                    }
                },
                "report=" + folder);

        assertThat(report.exitStatus()).isEqualTo(2);
        assertThat(folder.resolve("report.json"))
                .content()
                .contains("no database", "not-run")
                .doesNotContain("passed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            only=histroy      | Did you mean history?
            only=scope901     | Did you mean SCOPE-901?
            only=dur          | Did you mean durability?
            only=,            | Give names
            require=scopes    | Did you mean scope?
            effort=fast       | quick, standard, thorough
            seed=1.5          | whole number
            timeout=soon      | such as 500ms
            timeout=0         | from 1ms
            fail-fast=maybe   | true or false
            ruleset=0         | count from 1
            ruleset=99        | newest is
            baseline=nowhere  | does not exist
            """)
    void refusesABadOptionWithAHint(String option, String hint) {
        assertThatThrownBy(() -> check(Map.of(), option))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(hint);
    }

    @ParameterizedTest
    @CsvSource({"500ms, 500ms", "1.5s, 1500ms", "2 m, 120s", "PT30S, 30s", "7, 7s"})
    void repeatsWithTheSameSettings(String typed, String repeated) {
        GateOptions options = Gates.options("timeout=" + typed, "seed=random", "effort=QUICK");

        assertThat(options.toRepeat(Optional.empty()))
                .isEqualTo(Map.of(
                        "seed", String.valueOf(options.settings().seed()), "effort", "quick", "timeout", repeated));
    }
}
