package dev.turnproof.api.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the next event in order does to a view. It works on its own copy of the fields, and is used once. */
final class Projection {
    private final Map<String, Long> cursors;
    private @Nullable String turnId;
    private @Nullable String runId;
    private String prompt;
    private TurnStatus status;
    private List<String> replies;
    private Draft draft;
    private List<ToolUse> toolCalls;
    private List<Payload.Citation> citations;
    private List<Payload.KnowledgeGap> gaps;
    private List<Payload.RedFlag> flags;
    private List<Payload.ArtifactCreated> artifacts;
    private boolean compacting;
    private @Nullable Interaction pending;
    private @Nullable Failure failure;
    private @Nullable String cancelReason;
    private List<Effect> effects = List.of();

    Projection(ActiveTurn state) {
        cursors = state.cursors();
        turnId = state.turnId();
        runId = state.runId();
        prompt = state.prompt();
        status = state.status();
        replies = state.replies();
        draft = state.draft();
        toolCalls = state.toolCalls();
        citations = state.citations();
        gaps = state.knowledgeGaps();
        flags = state.redFlags();
        artifacts = state.artifacts();
        compacting = state.compacting();
        pending = state.pending();
    }

    Reducer.Step apply(RunEvent event) {
        applyContent(event.payload());
        applyControl(event);
        var state = new ActiveTurn(
                turnId,
                runId,
                prompt,
                status,
                replies,
                draft,
                toolCalls,
                citations,
                gaps,
                flags,
                artifacts,
                compacting,
                pending,
                failure,
                cancelReason,
                cursorsAfter(event));
        return new Reducer.Step(state, effects);
    }

    private Map<String, Long> cursorsAfter(RunEvent event) {
        if (cursors.size() == 1 && cursors.containsKey(event.runId())) {
            return Collections.singletonMap(event.runId(), event.seq());
        }
        var moved = new HashMap<>(cursors);
        moved.put(event.runId(), event.seq());
        return Collections.unmodifiableMap(moved);
    }

    private void applyContent(Payload payload) {
        if (payload instanceof Payload.MessageDelta delta) {
            draft = draft.plus(delta.text());
        } else if (payload instanceof Payload.MessageCompleted completed) {
            endReply(completed.text());
        } else if (payload instanceof Payload.ToolCalled call) {
            if (toolCalls.stream().noneMatch(known -> known.callId().equals(call.callId()))) {
                toolCalls = plus(
                        toolCalls,
                        new ToolUse(call.callId(), call.name(), call.arguments(), ToolStatus.REQUESTED, null));
            }
        } else if (payload instanceof Payload.ToolStarted started) {
            advance(started.callId(), ToolStatus.RUNNING, null);
        } else if (payload instanceof Payload.ToolResult result) {
            advance(result.callId(), result.status(), result.output());
        } else if (payload instanceof Payload.Citation citation) {
            citations = citations.stream().anyMatch(known -> known.key().equals(citation.key()))
                    ? citations.stream()
                            .map(known -> known.key().equals(citation.key()) ? citation : known)
                            .toList()
                    : plus(citations, citation);
        } else if (payload instanceof Payload.KnowledgeGap gap) {
            gaps = plus(gaps, gap);
        } else if (payload instanceof Payload.RedFlag flag) {
            flags = plus(flags, flag);
        } else if (payload instanceof Payload.ArtifactCreated artifact) {
            artifacts = plus(artifacts, artifact);
        } else if (payload instanceof Payload.Compaction) {
            compacting = payload instanceof Payload.CompactionStarted;
        }
    }

    private void applyControl(RunEvent event) {
        Payload payload = event.payload();
        if (payload instanceof Payload.RunStarted started) {
            turnId = started.turnId();
            prompt = started.prompt();
            status = TurnStatus.RUNNING;
        } else if (payload instanceof Payload.RunResumed resumed) {
            turnId = resumed.turnId();
            status = TurnStatus.RUNNING;
        } else if (payload instanceof Payload.InteractionRequired required) {
            pending = required.interaction();
        } else if (payload instanceof Payload.RunInterrupted) {
            status = TurnStatus.WAITING;
            effects = pending == null ? List.of() : List.of(new Effect.Ask(pending));
        } else if (payload instanceof Payload.InteractionAnswered) {
            pending = null;
        } else if (payload instanceof Payload.RunContinued continued) {
            runId = continued.nextRunId();
            pending = null;
            status = TurnStatus.RUNNING;
            effects = List.of(new Effect.Follow(runId));
        } else if (payload instanceof Payload.RunCompleted) {
            end(event, Outcome.COMPLETED);
        } else if (payload instanceof Payload.RunFailed failed) {
            failure = failed.failure();
            end(event, failed.outcome());
        } else if (payload instanceof Payload.RunCancelled cancelled) {
            cancelReason = cancelled.reason();
            end(event, Outcome.CANCELLED);
        }
    }

    private void end(RunEvent event, Outcome outcome) {
        status = TurnStatus.of(outcome);
        pending = null;
        compacting = false;
        endReply(draft.toString());
        effects = List.of(new Effect.RefreshSession(event.sessionId()));
    }

    private void endReply(String text) {
        draft = Draft.EMPTY;
        if (!text.isEmpty()) {
            replies = plus(replies, text);
        }
    }

    private void advance(String callId, ToolStatus next, @Nullable String output) {
        toolCalls = toolCalls.stream()
                .map(call -> call.callId().equals(callId) && !call.status().finished() ? call.with(next, output) : call)
                .toList();
    }

    private static <T> List<T> plus(List<T> items, T item) {
        var all = new ArrayList<T>(items.size() + 1);
        all.addAll(items);
        all.add(item);
        return Collections.unmodifiableList(all);
    }
}
