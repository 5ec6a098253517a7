package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectRefusal;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** What a run's log holds, and how it reads. */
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
        expectRefusal("cursor_ahead", () -> probe.runs().events(run, last + 1L, 1));
        expectRefusal(
                "run_not_found",
                () -> probe.runs()
                        .events(new RunRef(run.sessionId(), UUID.randomUUID().toString()), 0, 1));
    }
}
