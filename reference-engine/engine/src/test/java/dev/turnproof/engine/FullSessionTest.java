package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Store;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A session that has reached its store's size limit refuses what is new, and finishes what it has accepted. */
@ExtendWith(ExpectedWarnings.class)
class FullSessionTest extends Rig {

    @Test
    void refusesPromptsAndStaysReadable() {
        for (int limit = 3_000; limit < 3_600; limit += 40) {
            ScopedEngine engine = start(builder().store(sessionsOfAtMost(limit)));
            String id = engine.sessions().create("full").id();
            var results = new ArrayList<TurnResult>();

            untilRefused(() -> results.add(engine.turns().submit(id, "go")));

            assertThat(results).isNotEmpty().allMatch(TurnResult::succeeded);
            assertThat(engine.sessions().require(id).history()).hasSize(2 * results.size());
        }
    }

    @Test
    void promptThatFittedTheQueueGetsItsTurn() {
        ScopedEngine engine = start(builder().store(sessionsOfAtMost(6_500)));
        TurnResult waiting = engine.turns().submit(ID, "call ask_user");
        String prompt = "x".repeat(3_500);
        RunRef queued = engine.runs().enqueue(Send.of(ID, prompt));

        engine.runs().cancel(waiting.run());

        TurnResult result = engine.turns().await(queued);
        assertThat(result.succeeded()).isTrue();
        assertThat(result.session().lastPrompt()).isEqualTo(prompt);
    }

    @Test
    void waitingAndQueuedTurnsEndThoughNoByteIsLeft() {
        String longestOwner = "\"".repeat(Limits.ID_BYTES);
        ScopedEngine engine = start(builder().owner(longestOwner).store(sessionsOfAtMost(16_000)));
        TurnResult waiting = engine.turns().submit(ID, "call ask_user");
        var queued = new ArrayList<RunRef>();
        untilRefused(() -> queued.add(engine.runs().enqueue(Send.of(ID, "x"))));
        fillWithName(engine);

        engine.runs().answer(waiting.reply(Answer.of("yes")));

        Conversation session =
                engine.turns().await(queued.get(queued.size() - 1)).session();
        assertThat(session.turns()).hasSize(1 + queued.size()).allMatch(turn -> turn.outcome() == Outcome.COMPLETED);
    }

    @Test
    void queuedPromptsCanBeCancelledThoughNoByteIsLeft() {
        ScopedEngine engine = start(builder().store(sessionsOfAtMost(16_000)));
        TurnResult waiting = engine.turns().submit(ID, "call ask_user");
        var queued = new ArrayList<RunRef>();
        untilRefused(() -> queued.add(engine.runs().enqueue(Send.of(ID, "x"))));
        fillWithName(engine);

        queued.forEach(run -> engine.runs().cancel(run, "r".repeat(Limits.ID_BYTES)));

        assertThat(engine.sessions().require(ID).queue()).isEmpty();
        engine.runs().cancel(waiting.run());
        assertThat(engine.sessions().require(ID).turns()).hasSize(1 + queued.size());
    }

    @Test
    void turnThatAsksOnAndOnHasAnAnswerRefusedAndCanBeCancelled() {
        ScopedEngine engine = start(builder().store(sessionsOfAtMost(3_000)));
        var results = new ArrayList<TurnResult>();
        results.add(engine.turns().submit(ID, "call" + " ask_user".repeat(40)));
        fillWithName(engine);

        untilRefused(() -> results.add(
                engine.turns().answer(results.get(results.size() - 1).reply(Answer.of("yes")))));

        engine.runs().cancel(results.get(0).run());
        assertThat(results).hasSizeGreaterThan(1);
        assertThat(engine.sessions().require(ID).turns())
                .extracting(Turn::outcome)
                .containsExactly(Outcome.CANCELLED);
    }

    private static void fillWithName(ScopedEngine engine) {
        var name = new StringBuilder(engine.sessions().require(ID).name());
        untilRefused(() -> engine.sessions().rename(ID, name.append('n').toString()));
    }

    private static void untilRefused(Runnable command) {
        assertThatThrownBy(() -> {
                    while (true) {
                        command.run();
                    }
                })
                .isInstanceOf(RejectedException.class);
    }

    private Store sessionsOfAtMost(int bytes) {
        return Tap.on(store, (call, arguments) -> {
            if (call.equals("sessions.append") && arguments[0] instanceof Session addition) {
                Session stored =
                        store.sessions(SCOPE).read(addition.id()).orElseThrow().session();
                if (stored.plus(addition).encode().length() > bytes) {
                    throw new RejectedException("too large");
                }
            }
        });
    }
}
