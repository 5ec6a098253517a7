package dev.turnproof.tck.internal.harness.gate;

import static dev.turnproof.tck.internal.harness.gate.Gates.check;
import static dev.turnproof.tck.internal.harness.gate.Gates.explain;
import static dev.turnproof.tck.internal.harness.gate.Gates.statuses;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.FileStore;
import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.transcript.TranscriptFixture;
import dev.turnproof.tck.transcript.Transcripts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A verdict claims only what was tried, on real stores under a few of the kit's own rules. */
class VerdictsTest {
    private static final Set<String> SAMPLE = Set.of(
            "HIST-01",
            "HIST-101",
            "SCOPE-01",
            "REV-02",
            "REV-14",
            "REV-40",
            "REV-44",
            "REV-101",
            "DUR-02",
            "DUR-101",
            "TERM-01",
            "TERM-101",
            "REPLAY-01",
            "REPLAY-101");

    @TempDir
    Path folder;

    private static StoreFixture fixture(Claims claims, Function<Storage, Store> open) {
        return new StoreFixture() {
            @Override
            public Claims claims() {
                return claims;
            }

            @Override
            public Store open(Storage storage) {
                return open.apply(storage);
            }
        };
    }

    private static Report run(Fixture fixture, String... options) {
        List<RuleInfo> rules = RuleInfo.allIn(StoreContract.class).stream()
                .filter(rule -> SAMPLE.contains(rule.id()))
                .toList();
        return check(
                fixture,
                rules,
                Stream.concat(Stream.of("effort=quick"), Stream.of(options)).toArray(String[]::new));
    }

    @Test
    void theKitsStandInsProveNothingOfAStoreWithOnlyArtifacts() {
        Report report = run(fixture(Claims.inMemory(), storage -> {
            var store = new MemoryStore();
            return Store.builder().artifacts(store::artifacts).build();
        }));

        assertThat(TextReport.full(report))
                .containsPattern("history +not checked .*Offer the sessions port")
                .containsPattern("revision +not checked")
                .containsPattern("terminal +not checked")
                .containsPattern("replay +not checked")
                .containsPattern("scope +holds");
        assertThat(statuses(report)).containsEntry("HIST-101", Status.NOT_APPLICABLE);
    }

    @Test
    void aStandInForSomeOfAPromiseLeavesItPartlyCheckedInEveryReport() {
        Report report = run(
                fixture(Claims.inMemory(), storage -> Store.ofSessions(new MemoryStore()::sessions)),
                "report=" + folder);

        assertThat(report.exitStatus()).isZero();
        assertThat(TextReport.full(report))
                .containsPattern("history +holds")
                .containsPattern("terminal +partly checked .*stand-in for the events port");
        assertThat(List.of("report.json", "report.html", "summary.md", "junit.xml"))
                .allSatisfy(name -> assertThat(folder.resolve(name))
                        .content()
                        .contains("partly checked", "stand-in for the events port", "never restarted"));
    }

    @Test
    void aStoreInMemoryIsNotCheckedForDurability() {
        Report report = run(fixture(Claims.inMemory(), storage -> new MemoryStore()), "only=durability");

        assertThat(TextReport.full(report)).containsPattern("durability +not checked .*never restarted. Claim DURABLE");
        assertThat(report.exitStatus()).isEqualTo(2);
    }

    @Test
    void aStoreThatOnlyLoadsAndReplacesMeetsNoTenantAndNoLostUpdate() {
        var fixture = new TranscriptFixture() {
            @Override
            public Claims claims() {
                return Claims.inMemory();
            }

            @Override
            public Transcripts transcripts(Storage storage) {
                var all = new ConcurrentHashMap<String, List<Message>>();
                return Transcripts.of(id -> all.getOrDefault(id, List.of()), all::put, all::remove);
            }
        };

        Report report = check(fixture, RuleInfo.allIn(TranscriptContract.class), "effort=quick", "only=scope,revision");

        assertThat(TextReport.full(report))
                .containsPattern("scope +partly checked .*No second tenant")
                .containsPattern("revision +partly checked .*No lost update");
    }

    @Test
    void dataOutsideTheStorageDirectoryIsOnlyPartlyCheckedUntilItsBackendCanBeKilled() throws IOException {
        Fixture inside = fixture(Claims.inProcess(), storage -> FileStore.open(storage.directory()));
        Fixture outside = fixture(Claims.inProcess(), storage -> FileStore.open(folder.resolve("elsewhere")));
        Path file = folder.resolve("known.txt");
        String only = "only=durability";
        String require = "require=durability";

        assertThat(TextReport.full(run(inside, only))).containsPattern("durability +holds");
        assertThat(TextReport.full(run(outside, only)))
                .containsPattern("durability +partly checked .*not in the storage directory.*stop-backend");
        assertThat(run(outside, only, require, "write-baseline=" + file).exitStatus())
                .isEqualTo(1);
        assertThat(run(outside, only, require, "baseline=" + explain(file)).exitStatus())
                .isZero();
        assertThat(run(outside, only, "baseline=" + file, "stop-backend=exit", "start-backend=exit")
                        .objections())
                .containsExactly("The family durability holds, so its baseline entry is stale.");
    }

    @Test
    void aWrittenBaselineCoversAFamilyInWhichNothingApplies() throws IOException {
        Fixture memory = fixture(Claims.inMemory(), storage -> new MemoryStore());
        Path file = folder.resolve("known.txt");
        String only = "only=durability,HIST-01";

        assertThat(run(memory, only, "require=durability", "write-baseline=" + file)
                        .exitStatus())
                .isEqualTo(1);
        assertThat(run(memory, only, "require=durability", "baseline=" + explain(file))
                        .exitStatus())
                .isZero();
    }
}
