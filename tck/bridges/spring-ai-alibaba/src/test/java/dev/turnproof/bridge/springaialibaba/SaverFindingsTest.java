package dev.turnproof.bridge.springaialibaba;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.cloud.ai.graph.RunnableConfig;
import com.alibaba.cloud.ai.graph.checkpoint.BaseCheckpointSaver;
import com.alibaba.cloud.ai.graph.checkpoint.Checkpoint;
import dev.turnproof.tck.CheckpointContract;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.rule.RuleInfo;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Each finding on the stock savers, first shown with Spring AI Alibaba alone, and then reported by the kit. */
class SaverFindingsTest {
    private final Path folder;
    private final BaseCheckpointSaver saver;

    SaverFindingsTest(@TempDir Path folder) {
        this.folder = folder;
        this.saver = OnFiles.in(folder);
    }

    @Test
    void aSecondInstanceIsStaleAndOverwritesWhatItMissed() throws Exception {
        BaseCheckpointSaver other = OnFiles.in(folder);
        saver.put(thread("t"), checkpoint("first"));
        other.put(thread("t"), checkpoint("lost"));
        saver.put(thread("t"), checkpoint("third"));
        assertThat(values(OnFiles.in(folder))).containsExactly("third", "first");

        assertKitReports(new OnFiles(), "HIST-630", "expected: [a2, a1]");
    }

    @Test
    void aPutThatFailedIsReadBack() {
        assertThatThrownBy(() -> saver.put(thread("a/b"), checkpoint("a"))).isInstanceOf(NoSuchFileException.class);
        assertThat(saver.list(thread("a/b"))).hasSize(1);

        assertKitReports(new OnFiles(), "SCOPE-603", "an error");
    }

    @Test
    void aReleasedThreadShowsUnderAnotherId() throws Exception {
        saver.put(thread("order"), checkpoint("secret"));
        saver.release(thread("order"));
        assertThat(saver.get(thread("order-v1")).orElseThrow().getState()).containsEntry("value", "secret");

        assertKitReports(new OnFiles(), "SCOPE-604", "-v1");
    }

    @Test
    void aMapWithATypeKeyMakesTheThreadUnreadable() throws Exception {
        saver.put(thread("t"), checkpoint(new HashMap<>(Map.of("@type", "Person"))));
        assertThatThrownBy(() -> values(OnFiles.in(folder))).hasMessageContaining("Type not found: Person");

        assertKitReports(new OnFiles(), "HIST-626", "@type");
    }

    @Test
    void halfASurrogatePairIsReplaced() throws Exception {
        saver.put(thread("t"), checkpoint("\ud83d"));
        assertThat(values(OnFiles.in(folder))).containsExactly("?");

        assertKitReports(new OnFiles(), "HIST-625", "is \"?\"");
    }

    @Test
    void aByteArrayComesBackAsAList() throws Exception {
        saver.put(thread("t"), checkpoint(new byte[] {1}));
        assertThat(values(OnFiles.in(folder))).containsExactly(List.of("[B", "AQ=="));

        assertKitReports(new OnFiles(), "HIST-627", "[B");
    }

    @Test
    @EnabledIfSystemProperty(named = "turnproof.postgres", matches = "true")
    void onPostgres() throws Exception {
        var postgres = new OnPostgres();
        Storage storage = postgres.provision(new Storage(folder, Map.of()));
        try {
            BaseCheckpointSaver one = postgres.saver(storage);
            assertThatThrownBy(() -> one.release(thread("empty"))).hasMessageContaining("not found");

            RunnableConfig atFirst = one.put(thread("t"), checkpoint("first"));
            postgres.saver(storage).put(thread("t"), checkpoint("second"));
            assertThat(values(one)).as("an instance is stale").containsExactly("first");

            one.put(atFirst, checkpoint("edited"));
            assertThat(values(postgres.saver(storage)))
                    .as("an edit becomes the latest")
                    .containsExactly("edited", "second");

            postgres.stopBackend(storage);
            assertThatThrownBy(() -> one.put(thread("t"), checkpoint("failed"))).hasMessageContaining("refused");
            postgres.startBackend(storage);
            assertThat(values(one)).contains("failed");
            assertThat(values(postgres.saver(storage))).doesNotContain("failed");
        } finally {
            postgres.release(storage);
        }
        assertKitReports(postgres, "HIST-610", "not found");
        assertKitReports(postgres, "HIST-630", "expected: [a2, a1]");
        assertKitReports(postgres, "HIST-607", "closed and opened again");
        assertKitReports(postgres, "DUR-604", "closed and opened again");
    }

    private static List<Object> values(BaseCheckpointSaver saver) {
        return saver.list(thread("t")).stream()
                .<Object>map(one -> one.getState().get("value"))
                .toList();
    }

    /** A race may hide by luck, so it gets several seeds. */
    private static void assertKitReports(Fixture subject, String ruleId, String words) {
        RuleInfo rule = RuleInfo.allIn(CheckpointContract.class).stream()
                .filter(one -> one.id().equals(ruleId))
                .findFirst()
                .orElseThrow();
        Settings settings = Settings.DEFAULT.withEffort(rule.dependsOnTiming() ? Effort.STANDARD : Effort.QUICK);
        Stream<RuleResult> tries = IntStream.range(0, rule.dependsOnTiming() ? 20 : 1)
                .mapToObj(seed -> {
                    try (Check check = Check.open(subject, settings.withSeed(seed))) {
                        return check.run(rule);
                    }
                });
        assertThat(tries.filter(RuleResult::isBroken).findFirst().orElseThrow().message())
                .contains(words);
    }

    private static RunnableConfig thread(String id) {
        return RunnableConfig.builder().threadId(id).build();
    }

    private static Checkpoint checkpoint(Object value) {
        return Checkpoint.builder()
                .nodeId("agent")
                .nextNodeId("tools")
                .state(Map.of("value", value))
                .build();
    }
}
