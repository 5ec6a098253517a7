package dev.turnproof.tck.internal.harness.gate;

import static dev.turnproof.tck.internal.harness.gate.Gates.check;
import static dev.turnproof.tck.internal.harness.gate.Gates.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the commands are for a POSIX shell")
class BackendTest {
    @TempDir
    Path folder;

    /** Its first rule breaks while the backend is down. */
    private static class Careless extends Scripted {
        final List<String> seen = new CopyOnWriteArrayList<>();

        Careless() {
            super(Map.of());
        }

        @Override
        public int storagesAtOnce() {
            return 3;
        }

        @Override
        public Storage provision(Storage storage) {
            seen.add("provision");
            return storage;
        }

        @Override
        public void act(Trial trial) {
            trial.require(Capability.BACKEND_RESTART);
            if (trial.rule().id().equals("HIST-901")) {
                trial.subject().backend().stop(trial);
                throw new Violation("It reads as empty.");
            }
            seen.add(trial.rule().id());
        }
    }

    private String note(String word) {
        return "echo " + word + " >> '" + folder.resolve("log") + "'";
    }

    @Test
    void theCommandsSupplyTheCapabilityAndTheBackendIsStartedAfterABrokenRule() {
        var subject = new Careless();

        Report report = check(subject, "stop-backend=" + note("stop"), "start-backend=" + note("start"));

        assertThat(statuses(report)).containsEntry("HIST-901", Status.FAILED).containsEntry("REV-901", Status.PASSED);
        assertThat(folder.resolve("log")).hasContent("stop\nstart");
        assertThat(subject.seen).containsOnlyOnce("provision");
    }

    @Test
    void aFixturesOwnHooksAreUsedTheSameWay() {
        var subject = new Careless() {
            @Override
            public Claims claims() {
                return Claims.of(Capability.BACKEND_RESTART);
            }

            @Override
            public void stopBackend(Storage storage) {
                seen.add("stop");
            }

            @Override
            public void startBackend(Storage storage) {
                seen.add("start");
            }
        };

        check(subject, "only=history");

        assertThat(subject.seen).containsExactly("provision", "stop", "start", "HIST-902");
    }

    @Test
    void aBackendThatItsFixtureSparesLeavesTheOtherRulesToRun() {
        var subject = new Careless() {
            @Override
            public Claims claims() {
                return Claims.of(Capability.BACKEND_RESTART);
            }

            @Override
            public void stopBackend(Storage storage) {
                throw Undecided.notApplicable("it has other users");
            }
        };

        assertThat(statuses(check(subject, "only=history")))
                .containsEntry("HIST-901", Status.NOT_APPLICABLE)
                .containsEntry("HIST-902", Status.PASSED);
    }

    @Test
    void aStopThatFailsIsNoVerdictAndIsUndone() {
        Report report =
                check(new Careless(), "stop-backend=echo no such container; exit 3", "start-backend=" + note("start"));

        assertThat(report.exitStatus()).isEqualTo(2);
        assertThat(report.objections().toString())
                .contains("stop-backend failed: it exited with status 3", "| no such container");
        assertThat(folder.resolve("log")).hasContent("start");
    }

    @Test
    void aStopThatHangsIsNoHangOfTheSubject() {
        Report report = check(new Careless(), "timeout=200ms", "stop-backend=sleep 60", "start-backend=true");

        assertThat(report.exitStatus()).isEqualTo(2);
        assertThat(report.objections().toString()).contains("stop-backend failed: it did not return within 800 ms");
    }

    @Test
    void aStartThatFailsStopsTheCheckAndSaysWhatIsLeft() {
        Report report = check(new Careless(), "stop-backend=true", "start-backend=exit 1");

        assertThat(statuses(report)).containsEntry("SCOPE-901", Status.NOT_RUN);
        assertThat(report.objections().toString()).contains("start-backend failed", "may still be stopped");
    }

    @Test
    void oneCommandAloneIsRefused() {
        assertThatThrownBy(() -> check(Map.of(), "stop-backend=true")).hasMessageContaining("start-backend is missing");
    }
}
