package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.stock.Stock.GRAPH_FILES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.turnproof.bridge.matrix.stock.StockSavers;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedList;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.PatternSyntaxException;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.checkpoint.Checkpoint;
import org.bsc.langgraph4j.checkpoint.FileSystemSaver;
import org.bsc.langgraph4j.serializer.std.ObjectStreamStateSerializer;
import org.bsc.langgraph4j.state.AgentState;
import org.junit.jupiter.api.io.TempDir;

/** The findings on the stock saver, shown with LangGraph4j alone. */
public class LangGraph4jSaverFindingsTest {

    private final Path folder;
    private final FileSystemSaver saver;

    LangGraph4jSaverFindingsTest(@TempDir Path folder) {
        this.folder = folder;
        this.saver = StockSavers.LangGraph4jFiles.in(folder);
    }

    @Finding(
            title = "After thread `x` is released, its checkpoints can be read as thread `x-v1`",
            note = "A release keeps a copy of the file under a name that another thread can have.",
            restsOn = Finding.DISTINCT_IDS,
            rules = "SCOPE-604",
            on = GRAPH_FILES)
    void aReleasedThreadShowsUnderAnotherId() throws Exception {
        saver.put(thread("order"), checkpoint("secret"));
        saver.release(thread("order"));
        assertThat(saver.get(thread("order-v1")).orElseThrow().getState()).containsEntry("value", "secret");
    }

    @Finding(
            title = "A thread whose id is no valid regular expression cannot be released",
            note = "The release pastes the id, such as `a(b`, into a pattern for file names.",
            restsOn = Finding.GRAPH,
            rules = "SCOPE-603",
            on = GRAPH_FILES)
    void aThreadWhoseIdIsNoValidPatternCannotBeReleased() throws Exception {
        saver.put(thread("a(b"), checkpoint("a"));
        assertThatThrownBy(() -> saver.release(thread("a(b"))).isInstanceOf(PatternSyntaxException.class);
    }

    @Finding(
            title = "Simultaneous puts of two instances lose one",
            note = "A put reads the file and writes it back, under a lock that only its own instance knows.",
            rules = {"REV-604", "REV-605"},
            on = GRAPH_FILES)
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
    }

    @Finding(
            title = "Another instance cannot read a thread during a put",
            note = "The file is overwritten in place.",
            rules = "REV-603",
            on = GRAPH_FILES)
    void anotherInstanceCannotReadDuringAPut() throws Exception {
        saver.put(thread("t"), checkpoint("first"));
        var read = new AtomicReference<Throwable>();
        saver.put(
                thread("t"),
                checkpoint(new WhileWritten(() -> read.set(catchThrowable(
                        () -> StockSavers.LangGraph4jFiles.in(folder).list(thread("t")))))));
        assertThat(read.get()).hasRootCauseInstanceOf(EOFException.class);
    }

    @Finding(
            title = "A kill during a put leaves the whole thread unreadable",
            note = "The file is overwritten in place.",
            rules = "DUR-603",
            on = GRAPH_FILES)
    void aProcessThatDiesDuringAPutLeavesTheWholeThreadUnreadable() throws Exception {
        saver.put(thread("t"), checkpoint("first"));
        DyingProcess.run(DyingWriter.class, folder);
        assertThatThrownBy(() -> saver.list(thread("t"))).hasRootCauseInstanceOf(EOFException.class);
    }

    static final class DyingWriter {
        public static void main(String[] folder) throws Exception {
            StockSavers.LangGraph4jFiles.in(Path.of(folder[0]))
                    .put(thread("t"), checkpoint(new WhileWritten(DyingProcess::halt)));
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
