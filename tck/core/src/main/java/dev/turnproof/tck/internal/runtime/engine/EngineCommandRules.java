package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.CANCELLED;
import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectRefusal;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.OpenTurn;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.engine.probe.EventCollector;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Commands on a busy session: refused, queued, repeated or cancelled. */
public interface EngineCommandRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-230",
            text = "A submit on a busy session is refused, names the active run, and calls no model.",
            cause = "a submit that waits or queues without being asked to",
            phase = Phase.RUNTIME)
    default void busySessionRefusesASubmit(EngineProbe probe) {
        String id = probe.newSession();
        RunRef active = probe.startUntil(id, "slow", probe.script().holdReply("slow"));

        for (ScopedEngine engine : List.of(probe.first(), probe.second())) {
            var busy = (EngineException)
                    expectRefusal("session_busy", () -> engine.runs().send(Send.of(id, "second")));
            assertThat(busy.runId()).as("the run that the refusal names").isEqualTo(active.runId());
        }

        probe.script().expectModelCalls("second", 0);
    }

    @Tag("revision")
    @Rule(
            id = "REV-231",
            text =
                    "Queued prompts run in order, each once and with one turn record, however many engines are ready to take them.",
            cause = "a prompt is read from the queue and removed from it in two steps",
            phase = Phase.RACE)
    default void queuedPromptsRunOnceInOrder(EngineProbe probe) {
        String id = probe.newSession();
        Hold hold = probe.script().hold();
        probe.model().on("first", reply().hold(hold).text(replyTo("first")));
        probe.startUntil(id, "first", hold);
        List<ScopedEngine> engines = List.of(probe.first(), probe.second());
        List<String> prompts = List.of("a", "b", "c");
        List<RunRef> queued = IntStream.range(0, prompts.size())
                .mapToObj(i -> engines.get(i % 2).runs().enqueue(Send.of(id, prompts.get(i))))
                .toList();
        assertThat(probe.sessions().require(id).queue().stream().map(OpenTurn::prompt))
                .as("the queue")
                .isEqualTo(prompts);

        hold.release();
        probe.timing()
                .together(engines.stream()
                        .<Supplier<List<TurnResult>>>map(engine ->
                                () -> queued.stream().map(engine.turns()::await).toList())
                        .toList());

        prompts.forEach(prompt -> probe.script().expectModelCalls(prompt, 1));
        Conversation after = probe.sessions().require(id);
        Dialogue.expect("the history", Dialogue.of(after.history()), Dialogue.plain("first", "a", "b", "c"));
        assertThat(after.turns()).as("the turn records").hasSize(4);
    }

    @Tag("revision")
    @Rule(
            id = "REV-232",
            text = "An answer that repeats its request id gives the same new run, and with another body it is refused.",
            cause = "an answer's request id is ignored, or compared without its body",
            phase = Phase.RUNTIME)
    default void repeatedAnswerIsTheSameRun(EngineProbe probe) {
        probe.model().on("plan", reply().call(ASK_USER, "When?"));
        TurnResult waiting = expectOutcome(probe.turns().submit(probe.newSession(), "plan"), WAITING);
        var friday = waiting.reply(Answer.of("Friday")).withRequestId("r1");
        RunRef resumed = probe.turns().answer(friday).run();

        assertThat(probe.second().runs().answer(friday))
                .as("the run of the repeated answer")
                .isEqualTo(resumed);
        expectRefusal(
                "request_conflict",
                () -> probe.second()
                        .runs()
                        .answer(waiting.reply(Answer.of("Monday")).withRequestId("r1")));
        expectRefusal("not_waiting", () -> probe.second().runs().answer(waiting.reply(Answer.of("Monday"))));
        probe.script().expectModelCalls("plan", 2);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-210",
            text = "A queued prompt that is cancelled never runs, keeps its turn record, and holds up no later prompt.",
            cause = "cancel looks only at the active run",
            phase = Phase.RUNTIME)
    default void cancelledPromptNeverRuns(EngineProbe probe) {
        String id = probe.newSession();
        Hold hold = probe.script().holdReply("slow");
        probe.startUntil(id, "slow", hold);
        RunRef unwanted = probe.runs().enqueue(Send.of(id, "unwanted"));
        RunRef wanted = probe.runs().enqueue(Send.of(id, "wanted"));

        probe.second().runs().cancel(unwanted);
        hold.release();

        assertThat(probe.turns().await(wanted).session().turns().stream().map(Turn::outcome))
                .as("the outcomes")
                .containsExactly(COMPLETED, CANCELLED, COMPLETED);
        probe.script().expectModelCalls("unwanted", 0);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-211",
            text =
                    "A cancel reaches the run's subscribers as its terminal event, with the reason, and a second cancel changes nothing.",
            cause = "the outcome is stored after the subscribers have been closed, or cancel writes no event",
            phase = Phase.RUNTIME)
    default void subscriberGetsTheCancel(EngineProbe probe) {
        RunRef run = probe.startUntil(probe.newSession(), "slow", probe.script().holdReply("slow"));
        EventCollector subscriber = probe.subscribe(probe.first(), run, 0);

        RunEvent cancelled = probe.second().runs().cancel(run);

        assertThat(cancelled.payload())
                .as("the terminal event")
                .isEqualTo(new Payload.RunCancelled("cancelled_by_user"));
        assertThat(subscriber.untilEnd()).as("the subscriber's events").endsWith(cancelled);
        assertThat(probe.runs().cancel(run, "again"))
                .as("the answer to a second cancel")
                .isEqualTo(cancelled);
    }
}
