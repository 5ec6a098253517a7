package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.stock.Stock.ALIBABA_FILES;
import static dev.turnproof.bridge.matrix.stock.Stock.ALIBABA_POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.alibaba.cloud.ai.graph.RunnableConfig;
import com.alibaba.cloud.ai.graph.checkpoint.BaseCheckpointSaver;
import com.alibaba.cloud.ai.graph.checkpoint.Checkpoint;
import dev.turnproof.bridge.matrix.stock.Database;
import dev.turnproof.bridge.matrix.stock.StockSavers;
import java.io.EOFException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;

/** The findings on the stock savers, shown with Spring AI Alibaba alone. */
public class AlibabaFindingsTest {
    private final Path folder;
    private final BaseCheckpointSaver saver;

    AlibabaFindingsTest(@TempDir Path folder) {
        this.folder = folder;
        this.saver = StockSavers.AlibabaFiles.in(folder);
    }

    @Finding(
            title = "An instance overwrites the checkpoints that another has put",
            note =
                    "It writes the whole file from its own stale copy. Users report stale writes in spring-ai-alibaba#4792.",
            restsOn =
                    "The kit claims `SHARED` for a saver on a disk or a database. The project does not promise that instances may share one.",
            rules = {"REV-601", "REV-604", "REV-605"},
            on = ALIBABA_FILES)
    void aSecondInstanceIsStaleAndOverwritesWhatItMissed() throws Exception {
        BaseCheckpointSaver other = StockSavers.AlibabaFiles.in(folder);
        saver.put(thread("t"), checkpoint("first"));
        other.put(thread("t"), checkpoint("lost"));
        saver.put(thread("t"), checkpoint("third"));
        assertThat(values(StockSavers.AlibabaFiles.in(folder))).containsExactly("third", "first");
    }

    @Finding(
            title = "A put that failed, as under the id `a/b`, is read back",
            note = "The cache is changed before the file is written. A restart loses the checkpoint.",
            restsOn = Finding.GRAPH,
            rules = {"SCOPE-603", "HIST-613"},
            on = ALIBABA_FILES)
    void aPutThatFailedIsReadBack() {
        assertThatThrownBy(() -> saver.put(thread("a/b"), checkpoint("a"))).isInstanceOf(NoSuchFileException.class);
        assertThat(saver.list(thread("a/b"))).hasSize(1);
    }

    @Finding(
            title = "After thread `x` is released, its checkpoints can be read as thread `x-v1`",
            note = "A release keeps a copy of the file under a name that another thread can have.",
            restsOn = Finding.DISTINCT_IDS,
            rules = "SCOPE-604",
            on = ALIBABA_FILES)
    void aReleasedThreadShowsUnderAnotherId() throws Exception {
        saver.put(thread("order"), checkpoint("secret"));
        saver.release(thread("order"));
        assertThat(saver.get(thread("order-v1")).orElseThrow().getState()).containsEntry("value", "secret");
    }

    @Finding(
            title = "After a restart, a map with the key `@type` makes the thread unreadable",
            note = "The default serializer takes the key for a type hint.",
            rules = "HIST-626",
            on = {ALIBABA_FILES, ALIBABA_POSTGRESQL})
    void aMapWithATypeKeyMakesTheThreadUnreadable() throws Exception {
        saver.put(thread("t"), checkpoint(new HashMap<>(Map.of("@type", "Person"))));
        assertThatThrownBy(() -> values(StockSavers.AlibabaFiles.in(folder)))
                .hasMessageContaining("Type not found: Person");
    }

    @Finding(
            title = "After a restart, half a surrogate pair is a question mark",
            note = "The default serializer writes UTF-8.",
            rules = "HIST-625",
            on = {ALIBABA_FILES, ALIBABA_POSTGRESQL})
    void halfASurrogatePairIsReplaced() throws Exception {
        saver.put(thread("t"), checkpoint("\ud83d"));
        assertThat(values(StockSavers.AlibabaFiles.in(folder))).containsExactly("?");
    }

    @Finding(
            title = "After a restart, a byte array is a list of two strings",
            note = "The default serializer writes a type hint that it does not read.",
            rules = "HIST-627",
            on = {ALIBABA_FILES, ALIBABA_POSTGRESQL})
    void aByteArrayComesBackAsAList() throws Exception {
        saver.put(thread("t"), checkpoint(new byte[] {1}));
        assertThat(values(StockSavers.AlibabaFiles.in(folder))).containsExactly(List.of("[B", "AQ=="));
    }

    @Finding(
            title = "An instance loads a thread once, and never sees what another has put",
            note = "Each instance has a cache that nothing renews. Users report it in spring-ai-alibaba#4827.",
            restsOn =
                    "The kit claims `SHARED` for a saver on a disk or a database. The project does not promise that instances may share one.",
            rules = {"HIST-630", "REV-603"},
            on = {ALIBABA_FILES, ALIBABA_POSTGRESQL})
    void anInstanceIsStale() throws Exception {
        String url = StockSavers.AlibabaPostgres.schema(Database.POSTGRESQL, folder);
        for (Supplier<BaseCheckpointSaver> open : List.<Supplier<BaseCheckpointSaver>>of(
                () -> StockSavers.AlibabaFiles.in(folder), () -> StockSavers.AlibabaPostgres.at(url))) {
            BaseCheckpointSaver one = open.get();
            one.put(thread("t"), checkpoint("first"));
            open.get().put(thread("t"), checkpoint("second"));

            assertThat(values(one)).containsExactly("first");
        }
    }

    @Finding(
            title = "A release of an empty thread throws on PostgreSQL",
            note = "The savers in memory and on files return nothing.",
            rules = "HIST-610",
            on = ALIBABA_POSTGRESQL)
    void anEmptyThreadCannotBeReleased() {
        BaseCheckpointSaver one =
                StockSavers.AlibabaPostgres.at(StockSavers.AlibabaPostgres.schema(Database.POSTGRESQL, folder));

        assertThatThrownBy(() -> one.release(thread("empty"))).hasMessageContaining("not found");
    }

    @Finding(
            title = "After a restart, an earlier checkpoint that was replaced is the latest",
            note = "A replace deletes the row and inserts a new one, and a load sorts by the time of the insert.",
            rules = "HIST-607",
            on = ALIBABA_POSTGRESQL)
    void anEditBecomesTheLatest() throws Exception {
        String url = StockSavers.AlibabaPostgres.schema(Database.POSTGRESQL, folder);
        BaseCheckpointSaver one = StockSavers.AlibabaPostgres.at(url);
        RunnableConfig atFirst = one.put(thread("t"), checkpoint("first"));
        one.put(thread("t"), checkpoint("second"));
        one.put(atFirst, checkpoint("edited"));

        assertThat(values(StockSavers.AlibabaPostgres.at(url))).containsExactly("edited", "second");
    }

    @Finding(
            title = "A put that failed while PostgreSQL was down is read back, and is gone after a restart",
            note =
                    "The cache is changed before the database is, so a graph can go on from a checkpoint that was never stored.",
            restsOn = Finding.GRAPH,
            rules = {"DUR-604", "DUR-605"},
            on = ALIBABA_POSTGRESQL)
    void aPutThatFailedInAnOutageIsReadBack() throws Exception {
        String url = StockSavers.AlibabaPostgres.schema(Database.POSTGRESQL, folder);
        BaseCheckpointSaver one = StockSavers.AlibabaPostgres.at(url);
        one.put(thread("t"), checkpoint("first"));
        Database.POSTGRESQL.server().close();
        try {
            assertThatThrownBy(() -> one.put(thread("t"), checkpoint("failed"))).hasMessageContaining("refused");
        } finally {
            Database.POSTGRESQL.server().start();
        }

        assertThat(values(one)).contains("failed");
        assertThat(values(StockSavers.AlibabaPostgres.at(url))).doesNotContain("failed");
    }

    @Finding(
            title = "A kill during a put leaves the whole thread unreadable",
            note = "The file is overwritten in place.",
            rules = "DUR-603",
            on = ALIBABA_FILES)
    void aProcessThatDiesDuringAPutLeavesTheWholeThreadUnreadable() throws Exception {
        saver.put(thread("t"), checkpoint("first"));
        DyingProcess.run(DyingWriter.class, folder);

        assertThat(catchThrowable(() -> values(StockSavers.AlibabaFiles.in(folder))))
                .hasRootCauseInstanceOf(EOFException.class);
    }

    /** The serializer calls the getter while the file is open. */
    public static final class DyingWriter {
        public static void main(String[] folder) throws Exception {
            StockSavers.AlibabaFiles.in(Path.of(folder[0])).put(thread("t"), checkpoint(new DyingWriter()));
        }

        public String getText() {
            DyingProcess.halt();
            return "";
        }
    }

    private static List<Object> values(BaseCheckpointSaver saver) {
        return saver.list(thread("t")).stream()
                .<Object>map(one -> one.getState().get("value"))
                .toList();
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
