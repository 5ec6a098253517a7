package dev.turnproof.selftest.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.store.Store;
import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.store.rules.ProtocolRules;
import dev.turnproof.tck.internal.store.rules.StoreRules;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** No false alarm: on the stores that the faults are built on, and on unusual ones that keep the contract. */
class CorrectStoresTest {

    private static final Effort EFFORT = Effort.valueOf(System.getProperty("correct.effort", "QUICK"));

    /** For the sake of time, the engine runs on top of these stores only at a higher effort. */
    private static final List<RuleInfo> RULES =
            RuleInfo.allIn(EFFORT == Effort.QUICK ? StoreRules.class : StoreContract.class);

    @Test
    void theSoundStoreInMemoryPassesAllButTheKills() {
        assertThat(withoutAlarm(inMemory(SoundStore::new, DeclaredLimits.NONE), RuleInfo.allIn(StoreRules.class)))
                .allSatisfy(result -> assertThat(result.status() == Status.PASSED)
                        .as(result.rule().id())
                        .isEqualTo(!result.message().contains("KILLABLE")));
    }

    @Test
    void theSoundStoreOnFilesPassesTheRacesAndKills() {
        var rules = RuleInfo.allIn(StoreRules.class).stream()
                .filter(RuleInfo::dependsOnTiming)
                .toList();

        assertThat(withoutAlarm(new SoundFixture(SoundStore::new, SoundFixture.onFiles()), rules))
                .extracting(RuleResult::status)
                .containsOnly(Status.PASSED);
    }

    @Test
    void theSoundCommandKeepsTheProtocol() {
        assertThat(withoutAlarm(CommandFaults.command(TinyCommand.Flaw.NONE), RuleInfo.allIn(ProtocolRules.class)))
                .extracting(RuleResult::status)
                .containsOnly(Status.PASSED);
    }

    @Test
    void aStoreThatUsesEveryFreedomPasses() {
        assertPassesMoreThan(0.95, inMemory(LiberalStore::new, DeclaredLimits.NONE));
    }

    @Test
    void aStoreOfUuidsPassesOnceItSaysSo() {
        DeclaredLimits limits = DeclaredLimits.NONE.withUuidIds();

        assertPassesMoreThan(0.85, inMemory(() -> new NarrowStore(limits), limits));
    }

    @Test
    void aStoreWithEveryOtherLimitPassesOnceItSaysSo() {
        DeclaredLimits limits = DeclaredLimits.NONE
                .refusing(DeclaredLimits.NUL_AND_UNPAIRED_SURROGATES)
                .withIdBytes(36)
                .withRecordBytes(16_000)
                .withArtifactBytes(16_000)
                .withDepth(10)
                .withListLag(Duration.ofMillis(20));

        assertPassesMoreThan(0.95, inMemory(() -> new NarrowStore(limits), limits));
    }

    @Test
    void aStoreThatValidatesSessionsPassesOnceItSaysSo() {
        DeclaredLimits limits =
                DeclaredLimits.NONE.withRetentions("reusable", "one_off").withMessagesOnly();
        var examples =
                RULES.stream().filter(rule -> rule.phase() == Phase.EXAMPLE).toList();

        assertThat(withoutAlarm(inMemory(() -> new NarrowStore(limits), limits), examples))
                .filteredOn(result -> result.status() == Status.PASSED)
                .hasSizeGreaterThan(examples.size() * 3 / 4);

        var onTheEngine = RuleInfo.allIn(StoreContract.class).stream()
                .filter(rule -> rule.id().matches("HIST-10[15]"))
                .toList();
        assertThat(withoutAlarm(inMemory(() -> new NarrowStore(limits), limits), onTheEngine))
                .extracting(RuleResult::status)
                .containsExactly(Status.NOT_APPLICABLE, Status.NOT_APPLICABLE);
    }

    @Test
    void aSchemaWithForeignKeysPassesWithItsHooksAndIsLeftWithoutTenants() {
        var schema = new ForeignKeys(true);

        assertPassesMoreThan(0.95, schema);
        assertThat(schema.tenants()).isEmpty();
    }

    @Test
    void aStoreOfSessionsAloneIsNotJudgedByTheOtherPorts() {
        var sessionsOnly = new SoundFixture(SoundStore::new, SoundFixture.inMemory()) {
            @Override
            public Store open(Storage storage) {
                return Store.ofSessions(super.open(storage)::sessions);
            }
        };

        assertThat(withoutAlarm(sessionsOnly, RULES))
                .extracting(result -> result.rule().id() + " " + result.status())
                .contains(
                        "HIST-01 passed",
                        "SCOPE-01 passed",
                        "REV-40 passed",
                        "REPLAY-01 not-applicable",
                        "ART-01 not-applicable");
    }

    private static Fixture inMemory(Supplier<SoundStore> store, DeclaredLimits limits) {
        return new SoundFixture(store, SoundFixture.inMemory().within(limits));
    }

    /** A limit must not pass by making the rules inapplicable. */
    private static void assertPassesMoreThan(double share, Fixture fixture) {
        assertThat(withoutAlarm(fixture, RULES))
                .filteredOn(result -> result.status() == Status.PASSED)
                .hasSizeGreaterThan((int) (share * RULES.size()));
    }

    private static List<RuleResult> withoutAlarm(Fixture fixture, List<RuleInfo> rules) {
        try (Check check =
                Check.open(fixture, Settings.DEFAULT.withEffort(EFFORT).withSeed(Long.getLong("correct.seed", 42)))) {
            List<RuleResult> results = rules.stream().map(check::run).toList();
            assertThat(results)
                    .filteredOn(result -> result.status() != Status.PASSED && result.status() != Status.NOT_APPLICABLE)
                    .extracting(result -> result.rule().id() + " " + result.status() + ": " + result.message())
                    .isEmpty();
            return results;
        }
    }
}
