package dev.turnproof.selftest.powerloss;

import static dev.turnproof.selftest.powerloss.OnPath.plain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.file.FileStore;
import dev.turnproof.selftest.powerloss.PlainFiles.Flaw;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.store.powerloss.PowerLossRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import org.junit.jupiter.api.Test;

class PowerLossRulesTest {
    private static final Settings STANDARD = Settings.DEFAULT.withSeed(Long.getLong("powerloss.seed", 42));
    private static final Settings QUICK = STANDARD.withEffort(Effort.QUICK);

    @Test
    void theFileStorePasses() {
        Effort effort = Effort.valueOf(System.getProperty("powerloss.effort", "STANDARD"));
        assertAll(run(new OnPath(FileStore::open), STANDARD.withEffort(effort)), Status.PASSED, "simulated failures");
    }

    @Test
    void aCarefulPlainStorePasses() {
        assertAll(run(plain(Flaw.NONE), QUICK), Status.PASSED, "simulated failures");
    }

    @Test
    void aFlawPassesTheRulesBeforeItsOwn() {
        assertThat(PowerLossFaults.all())
                .allSatisfy(fault -> assertThat(run(fault.fixture().get(), QUICK))
                        .filteredOn(result -> result.status() != Status.PASSED)
                        .first()
                        .extracting(result -> result.rule().id())
                        .isEqualTo(fault.catches().get(0).rule()));
    }

    @Test
    void aStoreThatCannotBeSimulatedIsNeitherPassedNorFailed() {
        assertAll(run(plain(Flaw.USES_JAVA_IO_FILE), QUICK), Status.INCONCLUSIVE, "uses Path.toFile");
        var memory = new MemoryStore();
        assertAll(run(new OnPath(directory -> memory), QUICK).subList(0, 1), Status.INCONCLUSIVE, "wrote nothing");
    }

    @Test
    void theRulesNeedTheClaim() {
        StoreFixture unclaimed = storage -> FileStore.open(storage.directory());
        assertAll(run(unclaimed, QUICK), Status.NOT_APPLICABLE, "POWER_LOSS");
    }

    private static List<RuleResult> run(Fixture fixture, Settings settings) {
        try (var check = Check.open(fixture, settings)) {
            return RuleInfo.allIn(PowerLossRules.class).stream().map(check::run).toList();
        }
    }

    private static void assertAll(List<RuleResult> results, Status status, String words) {
        assertThat(results).isNotEmpty().allSatisfy(result -> {
            assertThat(result.status()).as(result.message()).isEqualTo(status);
            assertThat(result.message()).contains(words);
        });
    }
}
