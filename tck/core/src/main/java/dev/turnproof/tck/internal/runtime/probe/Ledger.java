package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the kit has been told about one session, which the session's records must bear out. */
final class Ledger {
    /** A turn and the last thing that its caller heard. */
    record Told(String prompt, TurnReport ending, @Nullable String turnId) {}

    final Scope scope;
    final String sessionId;
    private final List<Told> turns = new ArrayList<>();
    private String questionId = "";
    private String waitingPrompt = "";
    private boolean deleted;

    Ledger(Scope scope, String sessionId) {
        this.scope = scope;
        this.sessionId = sessionId;
    }

    /** @param prompt absent for an answer, which belongs to the turn that last waited */
    synchronized void note(@Nullable String prompt, TurnReport ending) {
        TurnEnd end = ending.end();
        if (end == null || ending.mayBeRefusal()) {
            return;
        }
        String turn = prompt == null ? waitingPrompt : prompt;
        if (end.outcome() == Outcome.WAITING) {
            waitingPrompt = turn;
            questionId = Objects.requireNonNullElse(end.questionId(), "");
        } else {
            turns.add(new Told(turn, ending, end.turnId()));
        }
    }

    synchronized String questionId() {
        return questionId;
    }

    /** Whether a turn was left waiting, as far as its caller knows. */
    synchronized boolean mayBeWaiting() {
        return !waitingPrompt.isEmpty()
                && turns.stream().noneMatch(turn -> turn.prompt().equals(waitingPrompt));
    }

    synchronized List<Told> endedTurns() {
        return List.copyOf(turns);
    }

    synchronized void markDeleted() {
        deleted = true;
    }

    synchronized boolean isDeleted() {
        return deleted;
    }
}
