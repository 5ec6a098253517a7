package dev.turnproof.tck.internal.runtime.engine.probe;

import static dev.turnproof.api.run.Outcome.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.TurnStatus;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import java.util.List;
import java.util.stream.LongStream;

/** What holds of every ended turn of the engine: its logs are whole, and they, its result and its record agree. */
final class LogChecker {
    private final ScopedEngine engine;
    private final Conversation session;

    LogChecker(ScopedEngine engine, Conversation session) {
        this.engine = engine;
        this.session = session;
    }

    void check(List<TurnResult> results) {
        Dialogue.expectPaired("the stored history", session.history());
        for (Turn turn : session.turns()) {
            ActiveTurn view = ActiveTurn.EMPTY;
            for (String runId : turn.runIds()) {
                view = Reducer.replay(view, closedLog(runId));
            }
            checkRecord(turn, view);
            for (TurnResult result : results) {
                if (result.turn().id().equals(turn.id()) && result.outcome() != WAITING) {
                    assertThat(result.outcome())
                            .as("the result's outcome, against the record")
                            .isEqualTo(turn.outcome());
                    assertThat(result.view())
                            .as("the result's view, against the replayed one")
                            .isEqualTo(view);
                }
            }
        }
    }

    private List<RunEvent> closedLog(String runId) {
        RunPage page = engine.runs().events(new RunRef(session.id(), runId), 0, Limits.EVENT_PAGE);
        List<RunEvent> events = page.events();
        assertThat(events.stream().map(RunEvent::seq))
                .as("the numbers of a run's events")
                .isEqualTo(LongStream.rangeClosed(1, page.lastSeq()).boxed().toList());
        List<String> types = events.stream().map(RunEvent::type).toList();
        assertThat(types).as("the events of an ended run").first().isIn("run.started", "run.resumed");
        assertThat(events.stream().filter(RunEvent::terminal))
                .as("the terminal events among %s", types)
                .containsExactly(events.get(events.size() - 1));
        assertThat(page.closed())
                .withFailMessage("The log of an ended run is still open.")
                .isTrue();
        return events;
    }

    private void checkRecord(Turn turn, ActiveTurn view) {
        assertThat(view.status())
                .as("the projected status, against the record")
                .isEqualTo(TurnStatus.of(turn.outcome()));
        assertThat(view.failure())
                .as("the projected failure, against the record")
                .isEqualTo(turn.failure());
        assertThat(view.toolCalls())
                .as("the tool calls of an ended turn")
                .allMatch(call -> call.status().finished(), "has a result");
        Dialogue.expect(
                "the list of the turn's stored messages",
                session.messages().stream()
                        .filter(message -> message.turnId().equals(turn.id()))
                        .map(ChatMessage::text)
                        .toList(),
                Dialogue.join(List.of(view.prompt()), view.replies()));
    }
}
