package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectRefusal;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.ArtifactContent;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.internal.runtime.stage.TappedStore;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** What a turn leaves beside its session: artifacts and a trace. */
public interface EngineFileRules extends Contract {
    @Tag("artifacts")
    @Rule(
            id = "ART-201",
            text =
                    "An artifact that a tool saves is in the result and the turn record, and any engine lists and reads it.",
            cause =
                    "artifacts are filed under a path that the engine does not look in, or are not linked to their turn",
            phase = Phase.RUNTIME)
    default void savedArtifactComesBack(EngineProbe probe) {
        TurnResult result = turnWithArtifact(probe);
        String id = result.session().id();

        List<ArtifactInfo> listed = probe.second().artifacts().list(id);

        assertThat(listed.stream().map(ArtifactInfo::name))
                .as("the list of artifacts")
                .containsExactly("report.bin");
        String artifactId = listed.get(0).id();
        assertThat(result.turn().artifactIds()).as("the turn's links").containsExactly(artifactId);
        assertThat(result.artifacts().stream().map(Payload.ArtifactCreated::artifactId))
                .as("the result's artifacts")
                .containsExactly(artifactId);
        assertThat(probe.second()
                        .artifacts()
                        .read(id, artifactId)
                        .map(ArtifactContent::bytes)
                        .orElse(null))
                .as("the content")
                .containsExactly(0, -1, 10);
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-202",
            text = "A list of artifacts that cannot be read is an error, never an empty list.",
            cause = "a damaged index reads as empty, and the next write replaces it",
            phase = Phase.RUNTIME)
    default void unreadableArtifactsAreAnError(EngineProbe probe) {
        String id = turnWithArtifact(probe).session().id();
        probe.store()
                .fail(
                        call -> call.name().equals("artifacts.list"),
                        new CorruptRecordException("the kit has damaged the index"));

        expectRefusal("corrupt", () -> probe.first().artifacts().list(id));
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-203",
            text = "Each turn has a trace file under the state root, which its record links to.",
            cause = "the trace is written on the success path only, or not linked",
            phase = Phase.RUNTIME)
    default void turnHasATrace(EngineProbe probe) throws IOException {
        Path root = probe.useStateRoot();
        probe.model().on("look", reply().call(LOOKUP, "rain"), reply().fail(ModelFailure.QUOTA));

        TurnResult result = probe.turns().submit(probe.newSession(), "look");

        Path trace = root.resolve(String.valueOf(result.turn().trace()));
        assertThat(result.traceFile()).as("the trace file").isEqualTo(trace).isRegularFile();
        assertThat(Files.readString(trace)).as("the trace").contains(ScriptedTools.resultOf("rain"), "quota");
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-204",
            text = "Reset and delete remove a session's events, artifacts and traces from storage.",
            cause = "only the session's record is rewritten or removed",
            phase = Phase.RUNTIME)
    default void resetAndDeleteLeaveNothing(EngineProbe probe) {
        probe.useStateRoot();
        TurnResult reset = turnWithArtifact(probe);
        TurnResult deleted = probe.turns().submit(probe.newSession(), "save");

        probe.sessions().reset(reset.session().id());
        probe.sessions().delete(deleted.session().id());

        TappedStore store = probe.store();
        assertThat(store.sessions(probe.scope()).read(deleted.session().id()))
                .as("the deleted session's record")
                .isEmpty();
        for (TurnResult result : List.of(reset, deleted)) {
            assertThat(result.traceFile()).as("the trace file").doesNotExist();
            for (String key : store.keys()) {
                assertThat(store.events(probe.scope())
                                .read(key, result.run().runId(), 0, 1)
                                .lastSeq())
                        .as("the number of events left")
                        .isZero();
                assertThat(store.artifacts(probe.scope()).list(key))
                        .as("the artifacts left")
                        .isEmpty();
            }
        }
    }

    private static TurnResult turnWithArtifact(EngineProbe probe) {
        probe.engines()
                .configure(engine -> engine.tool(Tool.of(
                        "save",
                        "Saves a file.",
                        JsonObject.EMPTY,
                        (arguments, context) -> context.saveArtifact(
                                        "report.bin", "application/octet-stream", new byte[] {0, -1, 10})
                                .name())));
        probe.model().on("save", reply().call("save", "{}"));
        return expectOutcome(probe.turns().submit(probe.newSession(), "save"), COMPLETED);
    }
}
