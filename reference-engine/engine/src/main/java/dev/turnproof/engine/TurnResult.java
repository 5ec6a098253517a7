package dev.turnproof.engine;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Failure;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.ToolUse;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a turn ended, or where it is parked.
 *
 * @param turn the stored record, or what it would be for a turn that has none yet
 * @param view the projection of the turn's events
 * @param session as it was at some moment after that
 * @param traceFile present once the turn has ended, if the engine has a state root
 */
public record TurnResult(
        Turn turn,
        ActiveTurn view,
        Conversation session,
        @Nullable Path traceFile) {
    public Outcome outcome() {
        return turn.outcome();
    }

    public boolean succeeded() {
        return outcome() == Outcome.COMPLETED;
    }

    /** A line for people: the start of the last reply, the pending question, or why the turn did not complete. */
    public String summary() {
        return turn.summary();
    }

    /** All that the model said in this turn. */
    public String text() {
        return view.text();
    }

    public @Nullable Failure failure() {
        return turn.failure();
    }

    public List<Payload.ArtifactCreated> artifacts() {
        return view.artifacts();
    }

    public List<ToolUse> toolResults() {
        return view.toolCalls();
    }

    /** What a waiting turn asks. */
    public @Nullable Interaction pending() {
        return view.pending();
    }

    /** The turn's latest run. */
    public RunRef run() {
        return new RunRef(session.id(), turn.runIds().get(turn.runIds().size() - 1));
    }

    /** The command that answers this waiting turn. */
    public Reply reply(Answer answer) {
        Interaction pending = pending();
        if (pending == null) {
            throw new IllegalStateException("the turn is " + outcome() + ", and waits for no answer");
        }
        return Reply.to(run(), pending.id(), answer);
    }
}
