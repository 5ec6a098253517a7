package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectFailure;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.engine.probe.EventCollector;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Those who follow a run get what is stored, and cannot harm it. */
public interface EngineSubscriberRules extends Contract {
    @Tag("replay")
    @Rule(
            id = "REPLAY-202",
            text =
                    "Subscribers that join at any time, on any engine, each get every event after their cursor once, even with no wake-up hint.",
            cause =
                    "replay and subscription are two steps with a gap or an overlap between them, or a hint is trusted to arrive",
            phase = Phase.RUNTIME)
    default void everySubscriberGetsEveryEventOnce(EngineProbe probe) {
        probe.engines()
                .tap(Via.SECOND)
                .intercept((call, proceed) ->
                        call.name().equals("events.watch") ? (EventLog.Watch) () -> {} : proceed.get());
        Hold hold = probe.script().holdReply("slow");
        RunRef run = probe.startUntil(probe.newSession(), "slow", hold);
        EventCollector here = probe.subscribe(probe.first(), run, 0);
        EventCollector elsewhere = probe.subscribe(probe.second(), run, 1);

        hold.release();
        EventCollector racing = probe.subscribe(probe.first(), run, 0);
        probe.turns().await(run);
        EventCollector late = probe.subscribe(probe.second(), run, 0);

        List<RunEvent> log = probe.events(run);
        Stream.of(here, racing, late)
                .forEach(subscriber -> assertThat(subscriber.untilEnd())
                        .as("a subscriber's events")
                        .isEqualTo(log));
        assertThat(elsewhere.untilEnd()).as("the events after number 1").isEqualTo(log.subList(1, log.size()));
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-203",
            text = "An event whose write fails reaches nobody.",
            cause = "events are sent before they are stored, or a failed write is logged and the event sent anyway",
            phase = Phase.RUNTIME)
    default void unstoredEventIsNeverDelivered(EngineProbe probe) {
        String id = probe.newSession();
        probe.store().fail(call -> call.appends("message.delta"), new RejectedException("the kit refuses this event"));
        var seen = new CopyOnWriteArrayList<RunEvent>();

        TurnResult result = probe.turns().submit(Send.of(id, "one"), Host.NONE.onActivity(seen::add));

        assertThat(seen.stream().map(RunEvent::type)).as("what the host saw").doesNotContain("message.delta");
        expectFailure(result, FailureCode.STORAGE);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-204",
            text = "A subscriber that stalls holds up neither the run nor another subscriber.",
            cause = "the run hands each event to its subscribers on its own thread",
            phase = Phase.RUNTIME)
    default void stalledSubscriberHarmsNobody(EngineProbe probe) {
        Hold hold = probe.script().holdReply("slow");
        Hold stall = probe.script().hold();
        RunRef run = probe.startUntil(probe.newSession(), "slow", hold);
        try (var unused = probe.runs().subscribe(run, 0, events -> stall.pass(new Cancellation()))) {
            probe.timing().expect(stall.reached(), "The subscriber gets no event.");
            EventCollector healthy = probe.subscribe(probe.first(), run, 0);

            hold.release();

            assertThat(healthy.untilEnd())
                    .as("the other subscriber's events")
                    .last()
                    .extracting(RunEvent::type)
                    .isEqualTo("run.completed");
            stall.release();
        }
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-205",
            text =
                    "A run goes on to its end, and is stored, when its last subscriber leaves during a tool or just before the end.",
            cause = "the run lives inside the connection that started it",
            phase = Phase.RUNTIME)
    default void leavingIsNoCancel(EngineProbe probe) {
        Hold inTool = probe.script().holdTool("rain");
        Hold beforeTheEnd = probe.script().hold();
        probe.model()
                .on(
                        "look",
                        reply().call(LOOKUP, "rain"),
                        reply().text(replyTo("look")).hold(beforeTheEnd));
        RunRef run = probe.startUntil(probe.newSession(), "look", inTool);

        probe.runs().subscribe(run, 0, events -> {}).close();
        inTool.release();
        probe.timing()
                .expect(
                        CompletableFuture.anyOf(beforeTheEnd.reached(), inTool.abandoned()),
                        "The run stops when its subscriber leaves.");
        probe.runs().subscribe(run, 0, events -> {}).close();
        beforeTheEnd.release();

        TurnResult result = expectOutcome(probe.second().turns().await(run), COMPLETED);
        Dialogue.expect(
                "the history", Dialogue.of(result.session().history()), Dialogue.withTool("look", LOOKUP, "rain"));
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-206",
            text = "The host's activity is the run's log, in order, and a callback that throws harms nothing.",
            cause = "activity is reported apart from the log, or a callback's exception ends the turn",
            phase = Phase.RUNTIME)
    default void activityIsTheLog(EngineProbe probe) {
        probe.model().on("look", reply().text("Looking.").call(LOOKUP, "rain"));
        var seen = new CopyOnWriteArrayList<RunEvent>();
        Host host = Host.NONE
                .onActivity(event -> {
                    throw new IllegalStateException("the page is gone");
                })
                .onActivity(seen::add);

        TurnResult result = expectOutcome(probe.turns().submit(Send.of(probe.newSession(), "look"), host), COMPLETED);

        assertThat(seen).as("the host's activity").isEqualTo(probe.events(result.run()));
        assertThat(seen.stream().map(RunEvent::type))
                .as("the host's activity")
                .containsSubsequence("tool.call", "tool.started", "tool.result");
    }
}
