package dev.turnproof.tck.http.internal.rules;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.http.internal.probe.Reader;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.probe.WireChat;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import dev.turnproof.tck.http.internal.probe.WireProbe;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;

/** How a run's end reaches those who read it. */
public interface StreamEndingRules extends Contract {

    @Tag("terminal")
    @Rule(
            id = "TERM-401",
            text = "A model's error reaches a live reader as run.failed, and nothing follows it.",
            cause = "an error path that adds, or is replaced by, the ordinary finish",
            phase = Phase.RUNTIME)
    default void errorReachesTheReader(WireProbe probe) {
        expectLiveEnding(probe, reply -> reply.fail(ModelFailure.REQUEST), Outcome.FAILED);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-402",
            text = "A model's stream that just ends reaches a live reader as run.failed.",
            cause = "the end of the upstream stream counts as a normal stop",
            phase = Phase.RUNTIME)
    default void truncationReachesTheReader(WireProbe probe) {
        expectLiveEnding(probe, reply -> reply.fail(ModelFailure.TRANSPORT), Outcome.FAILED);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-403",
            text = "A reply that the token limit cut short reaches a live reader as incomplete.",
            cause = "every finish reason is streamed as the ordinary one",
            phase = Phase.RUNTIME)
    default void cutOffReachesTheReader(WireProbe probe) {
        expectLiveEnding(probe, reply -> reply.cutOff(FinishReason.LENGTH), Outcome.INCOMPLETE);
    }

    private static void expectLiveEnding(WireProbe probe, UnaryOperator<Reply> ending, Outcome due) {
        Hold hold = probe.script().hold();
        Run run = probe.start(ending.apply(reply().text("Half").hold(hold)));
        Reader reader = run.read().untilText(WireProbe.HALF);

        hold.release();

        RunEvent last = WireEvents.expectEnding("The reader", reader.untilEnd(), "run.failed");
        assertThat(((Payload.RunFailed) last.payload()).outcome())
                .as("the outcome")
                .isEqualTo(due);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-404",
            text = "A cancel reaches the live readers of a running or a parked run, and ends their streams.",
            cause =
                    "subscribers that are closed before the outcome is stored, or a notice that is never checked against the log",
            phase = Phase.RUNTIME)
    default void cancelReachesTheReader(WireProbe probe) {
        Run running = probe.held().run();
        Run parked = probe.asking();
        List<Reader> readers =
                List.of(running.read().untilText(WireProbe.HALF), parked.read().until("run.interrupted"));

        running.cancel();
        parked.cancel();

        WireEvents.expectEnding("The running run's reader", readers.get(0).untilEnd(), "run.cancelled");
        WireEvents.expectEnding("The parked run's reader", readers.get(1).untilEnd(), "run.cancelled");
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-405",
            text = "When a cancel races completion, its answer, the stream, the log and the session name one ending.",
            cause = "a cancel that checks the state and writes in separate steps, or answers before it has won",
            phase = Phase.RACE)
    default void cancelRacesCompletion(WireProbe probe) {
        int most = probe.trial().effort().pick(4, 12, 100);
        var rounds = new Rounds(4, most, Duration.ofMillis(25L * most));
        int cancelled = 0;
        while (rounds.next()) {
            var held = probe.held();
            Reader reader = held.run().read().untilText(WireProbe.HALF);
            int head = probe.trial().random().nextInt(-4_000_000, 4_000_000);
            var cancel = probe.timing().start(() -> {
                // The first round is sure to have a cancel that comes too late.
                if (rounds.index() == 0) {
                    held.run().ended();
                }
                LockSupport.parkNanos(head);
                return held.run().cancel();
            });
            LockSupport.parkNanos(-head);
            held.hold().release();

            RunEvent answered = probe.timing().await("the cancel", cancel);
            RunEvent streamed =
                    WireEvents.expectEnding("The reader", reader.untilEnd(), "run.completed", "run.cancelled");
            WireEvents.expectSame("The sender of the cancel", List.of(answered), List.of(streamed));
            WireEvents.expectSame("The reader", reader.events(), held.run().stored());
            assertThat(held.run().chat().read().turns().stream().map(turn -> "run." + turn.outcome()))
                    .as("the session's turns")
                    .containsExactly(streamed.type());
            cancelled += streamed.type().equals("run.cancelled") ? 1 : 0;
        }
        probe.trial().tried(Show.count(rounds.count(), "race") + ", of which the cancel won " + cancelled);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-406",
            text = "A run completes although its sender and every reader have dropped their connections.",
            cause = "a run that lives inside its HTTP response",
            phase = Phase.RUNTIME)
    default void disconnectIsNoCancel(WireProbe probe) {
        WireChat chat = probe.newChat();
        Hold dropped = probe.script().hold();
        Hold noticed = probe.script().hold();
        String prompt = probe.prompt(
                reply().text("Half").hold(dropped).text(" and").hold(noticed).text(" done"));
        Reader sender = probe.owner().stream("POST", chat.path() + "/runs", WireChat.prompt(prompt));
        Run run = chat.run(sender.untilText(WireProbe.HALF).events().get(0).runId());

        run.read().untilText(WireProbe.HALF).close();
        sender.close();
        probe.script().step("kit", "drop both connections", "");
        // A server often notices only when it writes.
        dropped.release();
        probe.timing().allow(CompletableFuture.anyOf(dropped.abandoned(), noticed.abandoned()));
        noticed.release();

        List<RunEvent> stored = run.ended();
        WireEvents.expectEnding("A reader of pages", stored, "run.completed");
        assertThat(WireEvents.text(stored)).as("the reply").isEqualTo("Half and done");
    }
}
