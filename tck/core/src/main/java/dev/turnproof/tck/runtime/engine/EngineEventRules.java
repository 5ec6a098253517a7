package dev.turnproof.tck.runtime.engine;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.runtime.engine.probe.EngineProbe.expectFailure;
import static dev.turnproof.tck.runtime.engine.probe.EngineProbe.expectOutcome;
import static dev.turnproof.tck.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.script.TestTool.ASK_USER;
import static dev.turnproof.tck.runtime.script.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.tck.instance.Via;
import dev.turnproof.tck.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.engine.probe.Collector;
import dev.turnproof.tck.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.runtime.probe.Dialogue;
import dev.turnproof.tck.runtime.script.Hold;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** A run's log, and those who follow it. */
public interface EngineEventRules extends Contract {
    @Tag("replay")
    @Rule(
            id = "REPLAY-201",
            text =
                    "An answer closes the waiting run with a link to a new one, whose numbers start at 1 and which names the run before it.",
            cause = "the resumed turn goes on in the old log, or one counter serves the whole session",
            phase = Phase.RUNTIME)
    default void answerStartsANewRun(EngineProbe probe) {
        probe.model().on("plan", reply().call(ASK_USER, "When?"));
        TurnResult waiting = expectOutcome(probe.turns().submit(probe.newSession(), "plan"), WAITING);

        RunRef next = probe.second()
                .turns()
                .answer(waiting.reply(Answer.of("Friday")))
                .run();

        List<RunEvent> first = probe.events(waiting.run());
        assertThat(first.stream().map(RunEvent::type))
                .as("the first run's events")
                .endsWith("interaction.required", "run.interrupted", "interaction.answered", "run.continued");
        assertThat(first.stream().map(RunEvent::payload))
                .as("the first run's events")
                .endsWith(new Payload.RunContinued(next.runId()));
        assertThat(probe.events(next).stream().map(RunEvent::payload))
                .as("the new run's events")
                .startsWith(new Payload.RunResumed(
                        waiting.turn().id(), waiting.run().runId()));
    }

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
        Collector here = probe.subscribe(probe.first(), run, 0);
        Collector elsewhere = probe.subscribe(probe.second(), run, 1);

        hold.release();
        Collector racing = probe.subscribe(probe.first(), run, 0);
        probe.turns().await(run);
        Collector late = probe.subscribe(probe.second(), run, 0);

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
            probe.script().expect(stall.reached(), "The subscriber gets no event.");
            Collector healthy = probe.subscribe(probe.first(), run, 0);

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
        probe.script()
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

    @Tag("replay")
    @Rule(
            id = "REPLAY-207",
            text = "The citations, knowledge gaps and red flags that a tool reports are in the replayed view.",
            cause = "reports go to the live connection only",
            phase = Phase.RUNTIME)
    default void toolReportsAreReplayed(EngineProbe probe) {
        List<Payload.Report> reports = List.of(
                new Payload.Citation("k", "A handbook", null),
                new Payload.KnowledgeGap("No data"),
                new Payload.RedFlag("high", "Out of date"));
        probe.engines()
                .configure(engine ->
                        engine.tool(Tool.of("research", "Reports.", JsonObject.EMPTY, (arguments, context) -> {
                            reports.forEach(context::report);
                            return "done";
                        })));
        probe.model().on("go", reply().call("research", "{}"));

        ActiveTurn view = Reducer.replay(
                ActiveTurn.EMPTY,
                probe.events(probe.turns().submit(probe.newSession(), "go").run()));

        assertThat(Stream.of(view.citations(), view.knowledgeGaps(), view.redFlags())
                        .<Payload>flatMap(List::stream))
                .as("the reports in the view")
                .isEqualTo(reports);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-208",
            text = "An event of a type that this version does not know fails no page.",
            cause = "a page is parsed into a closed set of types, all or nothing",
            phase = Phase.RUNTIME)
    default void unknownTypeFailsNoPage(EngineProbe probe) {
        RunRef run = probe.turns().submit(probe.newSession(), "one").run();
        probe.engines().tap(Via.SECOND).intercept((call, proceed) -> {
            Object result = proceed.get();
            return result instanceof EventPage page
                    ? new EventPage(
                            page.events().stream()
                                    .map(event -> event.seq() == 2
                                            ? new StoredEvent(event.json().with("type", "from.the.future"))
                                            : event)
                                    .toList(),
                            page.lastSeq(),
                            page.closed())
                    : result;
        });

        List<RunEvent> events =
                probe.second().runs().events(run, 0, Limits.EVENT_PAGE).events();

        assertThat(events.stream().map(RunEvent::type))
                .as("the page")
                .startsWith("run.started", "from.the.future")
                .endsWith("run.completed");
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-209",
            text = "An unknown run, a cursor past the end and a log with nothing new are told apart.",
            cause = "each of the three is answered with an empty page, on which a client waits for ever",
            phase = Phase.RUNTIME)
    default void emptyAnswersAreToldApart(EngineProbe probe) {
        RunRef run = probe.turns().submit(probe.newSession(), "one").run();
        int last = probe.events(run).size();

        assertThat(probe.runs().events(run, last, 1))
                .as("the page at the end")
                .isEqualTo(new RunPage(List.of(), last, true));
        probe.expectRefusal("cursor_ahead", () -> probe.runs().events(run, last + 1L, 1));
        probe.expectRefusal(
                "run_not_found",
                () -> probe.runs()
                        .events(new RunRef(run.sessionId(), UUID.randomUUID().toString()), 0, 1));
    }
}
