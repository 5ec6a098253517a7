package dev.turnproof.tck.internal.harness.junit;

import static dev.turnproof.tck.internal.harness.junit.Jupiter.failures;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.gate.Diagnosed;
import dev.turnproof.tck.internal.harness.gate.Scripted;
import dev.turnproof.tck.junit.GateDefaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.Events;

class TurnproofExtensionTest {
    private final Jupiter jupiter = new Jupiter();

    @TempDir
    Path folder;

    static class Sound extends Scripted {
        Sound() {
            super(Map.of("SCOPE-901", Status.NOT_APPLICABLE));
        }
    }

    @GateDefaults("seed=7")
    static class Faulty extends Scripted {
        Faulty() {
            super(Map.of("HIST-901", Status.FAILED, "HIST-902", Status.FAILED, "REV-901", Status.INCONCLUSIVE));
        }
    }

    static class Down extends Scripted {
        Down() {
            super(Map.of("HIST-901", Status.NOT_RUN));
        }
    }

    static class Evasive extends Sound {
        @Override
        public void first(Trial trial) {}
    }

    private EngineExecutionResults run(Map<String, String> options, Class<?>... classes) {
        var parameters = new HashMap<String, String>();
        options.forEach((name, value) -> parameters.put("turnproof." + name, value));
        return jupiter.run(parameters, classes);
    }

    @Test
    void showsOnlyPassedRulesAsPassedAndPrintsTheVerdictOnce() {
        EngineExecutionResults results = run(Map.of(), Sound.class);

        results.testEvents()
                .assertStatistics(
                        tests -> tests.succeeded(3).aborted(1).skipped(1).failed(0));
        assertThat(failures(results.containerEvents())).isEmpty();
        assertThat(jupiter.printed()).containsOnlyOnce("history ").contains("Conforms: 3 of 4 rules");
    }

    @Test
    void failsBrokenAndInconclusiveRules() {
        assertThat(failures(run(Map.of(), Faulty.class).allEvents()))
                .satisfiesExactly(
                        broken -> assertThat(broken)
                                .startsWith("HIST-901: history broken")
                                .containsPattern("Repeat: .*Faulty.first.*(seed|SEED)=7"),
                        open -> assertThat(open).startsWith("REV-901 could not be decided"));
    }

    static class WithOneDefect extends Diagnosed {
        WithOneDefect() {
            super(Map.of("HIST-901", "order", "SCOPE-901", "order", "REV-901", IN_THE_ENGINE));
        }
    }

    @Test
    void oneDefectIsOneRedTestThatItsFileRepeats() {
        Events tests =
                run(Map.of("report", folder.toString()), WithOneDefect.class).testEvents();

        assertThat(tests.failed().map(event -> event.getTestDescriptor().getDisplayName()))
                .containsExactly("HIST-901 The first holds.");
        assertThat(failures(tests).get(0)).contains("catalog-1.json");
        assertThat(tests.aborted()
                        .map(event -> event.getRequiredPayload(TestExecutionResult.class)
                                .toString()))
                .hasSize(2)
                .allMatch(text -> text.contains("Blocked by what HIST-901 found"));
        run(Map.of("replay", folder.resolve("catalog-1.json").toString()), WithOneDefect.class)
                .testEvents()
                .assertStatistics(again -> again.started(1).failed(1));
    }

    @Test
    void aWrongOptionWithdrawsTheLastVerdict() {
        run(Map.of("report", folder.toString()), Sound.class);
        run(Map.of("report", folder.toString(), "effort", "fast"), Sound.class);

        assertThat(folder.resolve("report.json")).content().contains("\"exitStatus\":2", "effort cannot be");
    }

    @Test
    void aLongCheckSaysWhereItIs() throws InterruptedException {
        var lines = new LinkedBlockingQueue<String>();
        try (var heartbeat = new Heartbeat("MyTest", lines::add, Duration.ofMillis(1))) {
            heartbeat.nowAt("HIST-01");

            assertThat(lines.poll(1, TimeUnit.MINUTES)).isEqualTo("Turnproof: MyTest is at HIST-01, after 0 rules.");
        }
    }

    @Test
    void aParameterGoesBeforeTheClassesDefault() {
        assertThat(failures(run(Map.of("seed", "8", "failFast", "true"), Faulty.class)
                        .allEvents()))
                .singleElement()
                .asString()
                .contains("=8");
    }

    @Test
    void saysOnceWhyNothingRan() {
        assertThat(failures(run(Map.of(), Down.class).allEvents())).containsExactly("HIST-901: The store is down.");
    }

    @ParameterizedTest
    @CsvSource({
        "require, scope, unchecked rules: SCOPE-901",
        "only, scope, No rule was checked",
        "only, scoep, Did you mean scope?"
    })
    void failsTheClassForWhatNoRuleIsToBlame(String option, String value, String message) {
        assertThat(failures(run(Map.of(option, value), Sound.class).containerEvents()))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void anOverriddenRuleIsUnchecked() {
        assertThat(failures(run(Map.of("require", "history"), Evasive.class).allEvents()))
                .singleElement()
                .asString()
                .contains("HIST-901");
    }

    @Test
    void aBaselineExcusesAFailureAndFailsWhenStale() throws IOException {
        Path file = Files.writeString(folder.resolve("known.txt"), "HIST-901 we know");
        Map<String, String> options = Map.of("baseline", file.toString(), "only", "history");

        assertThat(failures(run(options, Faulty.class).allEvents())).isEmpty();
        assertThat(failures(run(options, Sound.class).allEvents()))
                .singleElement()
                .asString()
                .contains("stale");
    }

    @Test
    void aSecondClassDoesNotUndoTheFirstsBaseline() {
        Path file = folder.resolve("known.txt");

        EngineExecutionResults results = run(Map.of("write-baseline", file.toString()), Faulty.class, Sound.class);

        assertThat(file).content().contains("HIST-901");
        assertThat(failures(results.containerEvents()))
                .singleElement()
                .asString()
                .contains("one class at a time");
    }

    @Test
    void twoClassesKeepBothReports() {
        run(Map.of("report", folder.toString()), Sound.class, Faulty.class);

        assertThat(folder.resolve("report.json")).content().contains("\"exitStatus\":0");
        assertThat(folder.resolve(Faulty.class.getName()).resolve("report.json"))
                .content()
                .contains("\"exitStatus\":1");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void repeatsInTheToolThatIsRunning() {
        Map<String, String> seed = Map.of("seed", "42");

        assertThat(BuildTool.MAVEN.repeat(Sound.class, "first", seed))
                .isEqualTo("mvn test -Dtest='TurnproofExtensionTest$Sound#first' -Dturnproof.seed=42");
        assertThat(BuildTool.GRADLE.repeat(Scripted.class, "first", seed))
                .isEqualTo(
                        "TURNPROOF_SEED=42 gradle test --rerun --tests dev.turnproof.tck.internal.harness.gate.Scripted.first");
    }
}
