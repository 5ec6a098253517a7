package dev.turnproof.api.run;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The view of one turn, across its runs, that {@link Reducer} projects from events.
 *
 * @param runId the run whose events come next
 * @param replies the text of each reply of the model that has ended and is not empty
 * @param draft the reply that is still arriving; the end of the turn moves it to {@code replies}
 * @param pending what the turn waits for
 * @param cursors the last number applied of each run seen
 */
public record ActiveTurn(
        @Nullable String turnId,
        @Nullable String runId,
        String prompt,
        TurnStatus status,
        List<String> replies,
        Draft draft,
        List<ToolUse> toolCalls,
        List<Payload.Citation> citations,
        List<Payload.KnowledgeGap> knowledgeGaps,
        List<Payload.RedFlag> redFlags,
        List<Payload.ArtifactCreated> artifacts,
        boolean compacting,
        @Nullable Interaction pending,
        @Nullable Failure failure,
        @Nullable String cancelReason,
        Map<String, Long> cursors) {

    /** Before any event. */
    public static final ActiveTurn EMPTY = blank(null, Map.of());

    /** A view that starts at this run, and does not ask for the earlier runs of its turn. */
    public static ActiveTurn startingAt(String runId) {
        return blank(runId, Map.of());
    }

    static ActiveTurn blank(@Nullable String runId, Map<String, Long> cursors) {
        return new ActiveTurn(
                null,
                runId,
                "",
                TurnStatus.IDLE,
                List.of(),
                Draft.EMPTY,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                false,
                null,
                null,
                null,
                cursors);
    }

    /** All that the model has said in this turn, with nothing between its replies. */
    public String text() {
        return String.join("", replies) + draft;
    }

    /** The last number applied of that run, or 0. */
    public long cursor(String runId) {
        return cursors.getOrDefault(runId, 0L);
    }
}
