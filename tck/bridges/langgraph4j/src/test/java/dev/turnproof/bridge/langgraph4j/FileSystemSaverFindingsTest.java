package dev.turnproof.bridge.langgraph4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.turnproof.tck.CheckpointContract;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedList;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.checkpoint.Checkpoint;
import org.bsc.langgraph4j.checkpoint.FileSystemSaver;
import org.bsc.langgraph4j.serializer.std.ObjectStreamStateSerializer;
import org.bsc.langgraph4j.state.AgentState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each finding on the stock saver, first shown with LangGraph4j alone, and then reported by the kit. */
class FileSystemSaverFindingsTest {
    private static final int HALTED = 7;

    private final Path folder;
    private final FileSystemSaver saver;

    FileSystemSaverFindingsTest(@TempDir Path folder) {
        this.folder = folder;
        this.saver = OnFiles.in(folder);
    }

    @Test
    void aReleasedThreadShowsUnderAnotherId() throws Exception {
        saver.put(thread("order"), checkpoint("secret"));
        saver.release(thread("order"));
        assertThat(saver.get(thread("order-v1")).orElseThrow().getState()).containsEntry("value", "secret");

        assertKitReports(new OnFiles(), "SCOPE-604", "-v1");
    }

    @Test
    void aThreadWhoseIdIsNoValidPatternCannotBeReleased() throws Exception {
        saver.put(thread("a(b"), checkpoint("a"));
        assertThatThrownBy(() -> saver.release(thread("a(b"))).isInstanceOf(PatternSyntaxException.class);

        assertKitReports(new OnFiles(), "SCOPE-603", "PatternSyntaxException");
    }

    @Test
    void aPutOfAnotherInstanceIsOverwritten() throws Exception {
        var overtaken = new FileSystemSaver(folder, new ObjectStreamStateSerializer<>(AgentState::new)) {
            @Override
            @SuppressWarnings("NonApiType") // The overridden method has it.
            protected void insertedCheckpoint(RunnableConfig config, LinkedList<Checkpoint> all, Checkpoint added)
                    throws Exception {
                saver.put(config, checkpoint("lost"));
                super.insertedCheckpoint(config, all, added);
            }
        };
        overtaken.put(thread("t"), checkpoint("kept"));
        assertThat(saver.list(thread("t")))
                .extracting(one -> one.getState().get("value"))
                .containsExactly("kept");

        assertKitReports(new OnFiles(), "REV-604", "<- impossible");
    }

    @Test
    void anotherInstanceCannotReadDuringAPut() throws Exception {
        saver.put(thread("t"), checkpoint("first"));
        var read = new AtomicReference<Throwable>();
        saver.put(
                thread("t"),
                checkpoint(new WhileWritten(
                        () -> read.set(catchThrowable(() -> OnFiles.in(folder).list(thread("t")))))));
        assertThat(read.get()).hasRootCauseInstanceOf(EOFException.class);

        assertKitReports(new OnFiles(), "REV-603", "<- impossible");
    }

    @Test
    void aProcessThatDiesDuringAPutLeavesTheWholeThreadUnreadable() throws Exception {
        saver.put(thread("t"), checkpoint("first"));
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DyingWriter.class.getName(),
                        folder.toString())
                .start();
        assertThat(child.waitFor()).isEqualTo(HALTED);
        assertThatThrownBy(() -> saver.list(thread("t"))).hasRootCauseInstanceOf(EOFException.class);

        assertKitReports(new OnFiles(), "DUR-603", "the process is killed");
    }

    static final class DyingWriter {
        public static void main(String[] folder) throws Exception {
            OnFiles.in(Path.of(folder[0]))
                    .put(
                            thread("t"),
                            checkpoint(
                                    new WhileWritten(() -> Runtime.getRuntime().halt(HALTED))));
        }
    }

    /** A value that lets something happen in the middle of its own write. */
    private static final class WhileWritten implements Serializable {
        private static final long serialVersionUID = 1;

        private final transient Runnable event;

        WhileWritten(Runnable event) {
            this.event = event;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            event.run();
            out.defaultWriteObject();
        }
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
