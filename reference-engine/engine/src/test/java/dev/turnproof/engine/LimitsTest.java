package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.ToolStatus;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.error.EngineException;
import org.junit.jupiter.api.Test;

class LimitsTest extends Rig {
    private static final String FULL = "x".repeat(Limits.MESSAGE_BYTES);

    @Test
    void promptIsMeasuredAsEncodedJson() {
        assertThat(Send.of(ID, FULL).prompt()).isSameAs(FULL);
        assertThatThrownBy(() -> Send.of(ID, "é" + FULL.substring(1)))
                .isInstanceOf(RejectedException.class)
                .hasMessageContaining("limit is 4194304");
    }

    @Test
    void replyPastTheLimitIsIncompleteAndKeepsWhatFitted() {
        TurnResult result = start(builder()).turns().submit(ID, FULL);

        assertThat(result.failure()).isEqualTo(FailureCode.TOKEN_LIMIT.failure());
        assertThat(result.text()).isEqualTo("echo ");
    }

    @Test
    void toolResultOrArtifactPastTheLimitIsAnErrorOfThatCall() {
        ScopedEngine engine = start(builder()
                .tool(tool("big", (arguments, context) -> FULL + "x"))
                .tool(tool(
                        "huge",
                        (arguments, context) -> context.saveArtifact("a", "a/b", new byte[Limits.ARTIFACT_BYTES + 1])
                                .id())));

        TurnResult result = engine.turns().submit(ID, "call big huge");

        assertThat(result.succeeded()).isTrue();
        assertThat(result.toolResults())
                .extracting(ToolUse::status)
                .containsExactly(ToolStatus.ERROR, ToolStatus.ERROR);
        assertThat(engine.artifacts().list(ID)).isEmpty();
    }

    @Test
    void queueIsBoundedByCountAndBySize() {
        ScopedEngine engine = start(builder());
        engine.turns().submit(ID, "call ask_user");
        engine.runs().enqueue(Send.of(ID, "first"));
        assertThat(refusal(() -> engine.runs().enqueue(Send.of(ID, FULL))).code())
                .isEqualTo(EngineException.Code.QUEUE_FULL);

        for (int i = 1; i < 1_000; i++) {
            engine.runs().enqueue(Send.of(ID, "more"));
        }

        assertThat(refusal(() -> engine.runs().enqueue(Send.of(ID, "more"))).code())
                .isEqualTo(EngineException.Code.QUEUE_FULL);
        assertThat(engine.sessions().require(ID).queue()).hasSize(1_000);
    }

    @Test
    void cursorsAndRunIdsAreToldApart() {
        ScopedEngine engine = start(builder());
        RunRef run = engine.turns().submit(ID, "go").run();

        assertThat(refusal(() -> engine.runs().events(run, Long.MAX_VALUE, 1)).code())
                .isEqualTo(EngineException.Code.CURSOR_AHEAD);
        assertThat(refusal(() -> engine.runs().events(new RunRef(ID, "../x"), 0, 1))
                        .code())
                .isEqualTo(EngineException.Code.RUN_NOT_FOUND);
        assertThatThrownBy(() -> engine.runs().events(run, -1, 1)).isInstanceOf(RejectedException.class);
        assertThatThrownBy(() -> engine.runs().events(run, 0, 1_001)).isInstanceOf(RejectedException.class);
    }
}
