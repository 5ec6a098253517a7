package dev.turnproof.tck.internal.harness.gate;

import static dev.turnproof.tck.internal.harness.gate.Gates.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Ruling;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SideBySideTest {
    public interface WithLastRule extends ScriptedRules {
        @Tag("durability")
        @Rule(id = "DUR-901", text = "Nothing is left.", cause = "a slip", phase = Phase.LAST)
        default void last(Trial trial) {
            act(trial);
        }
    }

    static class TwoStorages extends Scripted implements WithLastRule {
        final Queue<Storage> provisioned = new ConcurrentLinkedQueue<>();
        final Queue<Storage> released = new ConcurrentLinkedQueue<>();
        final Queue<String> ran = new ConcurrentLinkedQueue<>();

        TwoStorages(Map<String, Status> outcomes) {
            super(outcomes);
        }

        @Override
        public int storagesAtOnce() {
            return 2;
        }

        @Override
        public Storage provision(Storage storage) throws IOException {
            provisioned.add(storage);
            return storage;
        }

        @Override
        public void release(Storage storage) {
            released.add(storage);
        }

        @Override
        public void act(Trial trial) {
            ran.add(trial.rule().id());
            super.act(trial);
        }
    }

    @BeforeAll
    static void requireRoomForTwo() {
        assumeTrue(Runtime.getRuntime().maxMemory() >= 2L << 30, "two storages need a heap of 2 GiB");
    }

    @Test
    void rulesOverlapOnStoragesOfTheirOwnAndAreReportedInOrder() {
        var meeting = new Phaser(2);
        var storages = new ConcurrentHashMap<String, Storage>();
        var fixture = new TwoStorages(Map.of("SCOPE-901", Status.FAILED)) {
            @Override
            public void act(Trial trial) {
                if (List.of("HIST-902", "SCOPE-901").contains(trial.rule().id())) {
                    storages.put(trial.rule().id(), trial.subject().storage());
                    meeting.arriveAndAwaitAdvance();
                }
                super.act(trial);
            }
        };

        Report report = check(fixture, rule -> true);

        assertThat(report.rulings())
                .map(ruling -> ruling.rule().id() + " " + ruling.status().name())
                .containsExactly(
                        "HIST-901 PASSED", "HIST-902 PASSED", "SCOPE-901 FAILED", "REV-901 PASSED", "DUR-901 PASSED");
        assertThat(storages.values()).hasSize(2).doesNotHaveDuplicates();
        assertThat(fixture.released).containsExactlyInAnyOrderElementsOf(storages.values());
    }

    @Test
    void aLastRuleFailsIfItFailsOnAnyStorage() {
        var fixture = new TwoStorages(Map.of()) {
            @Override
            public void act(Trial trial) {
                if (trial.rule().phase() == Phase.LAST
                        && !trial.subject().storage().equals(provisioned.peek())) {
                    throw new Violation("The second storage has lost a record.");
                }
            }
        };

        assertThat(statuses(check(fixture, rule -> true))).containsEntry("DUR-901", Status.FAILED);
    }

    @Test
    void aCallerThatPicksRulesGetsOnlyThoseOnOneStorage() {
        var fixture = new TwoStorages(Map.of());

        check(fixture, rule -> !rule.id().equals("HIST-902"));

        assertThat(fixture.ran).containsExactly("HIST-901", "SCOPE-901", "REV-901", "DUR-901");
        assertThat(fixture.provisioned).hasSize(1);
    }

    @Test
    void aCallerThatSkipsALaterRuleGetsEachOtherOneOnce() {
        var fixture = new TwoStorages(Map.of("SCOPE-901", Status.FAILED));

        Report report = check(fixture, rule -> !rule.id().equals("SCOPE-901"));

        assertThat(report.rulings()).hasSize(4).map(Ruling::status).containsOnly(Status.PASSED);
        assertThat(fixture.ran).containsOnlyOnce("HIST-902", "REV-901");
    }

    @Test
    void aStorageThatStopsEndsTheCheck() {
        Report report = check(new TwoStorages(Map.of("SCOPE-901", Status.NOT_RUN)), rule -> true);

        assertThat(report.stopped()).contains("The store is down.");
        assertThat(statuses(report)).containsEntry("REV-901", Status.NOT_RUN);
    }

    @Test
    void aSecondStorageThatCannotBeHadIsNamed() {
        var fixture = new TwoStorages(Map.of()) {
            @Override
            public Storage provision(Storage storage) throws IOException {
                if (!provisioned.isEmpty()) {
                    throw new IOException("the port is taken");
                }
                return super.provision(storage);
            }
        };

        Report report = check(fixture, rule -> true);

        assertThat(report.exitStatus()).isEqualTo(2);
        assertThat(report.stopped().orElseThrow()).contains("could not provision", "the port is taken");
        assertThat(fixture.released).hasSize(1);
    }

    private static Report check(TwoStorages fixture, Predicate<RuleInfo> asked) {
        List<RuleInfo> rules = RuleInfo.allIn(WithLastRule.class);
        try (var gate = new Gate(Gates.options(), "two storages", rules, (rule, given) -> rule.id())) {
            gate.offer(rules).stream().filter(asked).forEach(rule -> gate.run(fixture, rule));
            return gate.finish();
        }
    }
}
