package dev.turnproof.tck.projection;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Effect;
import dev.turnproof.api.run.Failure;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.ToolUse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@link RunEvent#parse} and {@link Reducer} as a subject. No rule takes its expectations from here. */
public final class ReferenceProjector implements Projector {
    private final Map<String, ActiveTurn> turns = new HashMap<>();

    @Override
    public List<Request> accept(String sessionId, String event) {
        Reducer.Step step = Reducer.reduce(turn(sessionId), RunEvent.parse(event));
        turns.put(sessionId, step.state());
        return step.effects().stream().flatMap(ReferenceProjector::requests).toList();
    }

    @Override
    public JsonObject view(String sessionId) {
        return viewOf(turn(sessionId));
    }

    public ActiveTurn turn(String sessionId) {
        return turns.getOrDefault(sessionId, ActiveTurn.EMPTY);
    }

    private static JsonObject viewOf(ActiveTurn turn) {
        Interaction pending = turn.pending();
        Failure failure = turn.failure();
        return JsonObject.EMPTY
                .with("status", turn.status().toString())
                .with("prompt", turn.prompt())
                .with("text", turn.text())
                .with("toolCalls", JsonArray.of(turn.toolCalls(), ReferenceProjector::viewOf))
                .with("citations", JsonArray.of(turn.citations(), Payload::toJson))
                .with("knowledgeGaps", JsonArray.of(turn.knowledgeGaps(), Payload::toJson))
                .with("redFlags", JsonArray.of(turn.redFlags(), Payload::toJson))
                .with("artifacts", JsonArray.of(turn.artifacts(), Payload::toJson))
                .with("pending", pending == null ? null : pending.id())
                .with("failure", failure == null ? null : failure.code().toString());
    }

    private static JsonObject viewOf(ToolUse call) {
        return JsonObject.EMPTY
                .with("callId", call.callId())
                .with("name", call.name())
                .with("arguments", call.arguments())
                .with("status", call.status().toString())
                .with("output", call.output());
    }

    private static Stream<Request> requests(Effect effect) {
        if (effect instanceof Effect.Gap gap) {
            return Stream.of(new Request.Read(gap.runId(), gap.afterSeq()));
        }
        if (effect instanceof Effect.Follow follow) {
            return Stream.of(new Request.Read(follow.runId(), 0));
        }
        return effect instanceof Effect.RefreshSession ? Stream.of(new Request.Refresh()) : Stream.empty();
    }
}
