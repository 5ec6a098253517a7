package dev.turnproof.selftest.powerloss;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.FileStore;
import dev.turnproof.selftest.powerloss.PlainFiles.Flaw;
import dev.turnproof.tck.check.Check;
import dev.turnproof.tck.check.Effort;
import dev.turnproof.tck.check.RuleResult;
import dev.turnproof.tck.check.Settings;
import dev.turnproof.tck.check.Status;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.powerloss.PowerLossRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PowerLossRulesTest {
    private static final Settings STANDARD = Settings.DEFAULT.withSeed(Long.getLong("powerloss.seed", 42));
    private static final Settings QUICK = STANDARD.withEffort(Effort.QUICK);

    private record OnPath(Function<Path, Store> opener) implements StoreFixture {
        @Override
        public Store open(Storage storage) {
            return opener.apply(storage.directory());
        }

        @Override
        public Claims claims() {
            return Claims.of(Capability.DURABLE, Capability.POWER_LOSS);
        }
    }

    @Test
    void theFileStorePasses() {
        Effort effort = Effort.valueOf(System.getProperty("powerloss.effort", "STANDARD"));
        assertAll(run(new OnPath(FileStore::open), STANDARD.withEffort(effort)), Status.PASSED, "simulated failures");
    }

    @Test
    void aCarefulPlainStorePasses() {
        assertAll(run(plain(Flaw.NONE), QUICK), Status.PASSED, "simulated failures");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NO_FILE_SYNC            | DUR-90 | CorruptRecordException
            NO_DIRECTORY_SYNC       | DUR-90 | session "a" is missing
            NO_SYNC_AFTER_DELETE    | DUR-90 | session "a" should not be there
            RENAME_BEFORE_SYNC      | DUR-91 | after renaming new.tmp to a.json
            RENAME_NOT_ATOMIC       | DUR-91 | session "a" is missing
            OVERWRITE_IN_PLACE      | DUR-91 | CorruptRecordException
            LIST_IN_SECOND_FILE     | DUR-91 | shows in session "a", but not in the list of sessions
            LEFTOVER_BLOCKS_WRITES  | DUR-92 | FileAlreadyExistsException
            COUNTER_NOT_SYNCED      | DUR-92 | but has had revision
            FOUND_DIRECTORY_TRUSTED | DUR-93 | session "a" is missing
            """)
    void aFlawIsCaughtAndPassesTheRulesBefore(Flaw flaw, String ruleId, String reason) {
        RuleResult first = run(plain(flaw), QUICK).stream()
                .filter(result -> result.status() != Status.PASSED)
                .findFirst()
                .orElseThrow();

        assertThat(first.isBroken()).isTrue();
        assertThat(first.message()).startsWith(ruleId).contains(reason);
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

    private static StoreFixture plain(Flaw flaw) {
        return new OnPath(directory -> {
            var files = new PlainFiles(directory.resolve("sessions"), flaw);
            files.open();
            return Store.ofSessions(scope -> new PlainSessions(files));
        });
    }

    private static List<RuleResult> run(StoreFixture fixture, Settings settings) {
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
