package dev.turnproof.tck.http.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.tck.http.internal.probe.Paced;
import dev.turnproof.tck.http.internal.probe.Reader;
import dev.turnproof.tck.http.internal.probe.Response;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import dev.turnproof.tck.http.internal.probe.WireProbe;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;

/** Reading a run from a position. */
public interface CursorRules extends Contract {

    @Tag("wire")
    @Rule(
            id = "WIRE-20",
            text = "After each cursor, as after_seq or as Last-Event-ID, come exactly the events that follow it.",
            cause = "a comparison that is off by one, or a Last-Event-ID that is ignored",
            phase = Phase.RUNTIME)
    default void everyCursorResumes(WireProbe probe) {
        // Past 9, where numbers that are compared as text go wrong.
        var reply = new Paced(probe, 9, "word ");
        while (reply.step()) {}
        Run run = reply.run();
        List<RunEvent> stored = run.ended();

        for (int seq = 1; seq < stored.size(); seq++) {
            List<RunEvent> due = WireEvents.after(seq, stored);
            WireEvents.expectSame(
                    "The stream with after_seq=" + seq, run.readAfter(seq).untilTerminal(), due);
            WireEvents.expectSame(
                    "The stream with Last-Event-ID " + seq, run.resume(seq).untilTerminal(), due);
        }
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-21",
            text = "Last-Event-ID wins over after_seq, because EventSource reconnects to its first URL.",
            cause = "the query is read first",
            phase = Phase.RUNTIME)
    default void headerBeatsQuery(WireProbe probe) {
        Run run = probe.finished("Hello");

        Reader reader = probe.owner().with("Last-Event-ID", 2).stream(run.events(1));

        WireEvents.expectSame("The reconnected stream", reader.untilTerminal(), WireEvents.after(2, run.stored()));
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-22",
            text = "A stream ends after the terminal event, and one asked for after that event gets 204.",
            cause = "a stream that waits for more although the log is closed, so EventSource never stops",
            phase = Phase.RUNTIME)
    default void finishedRunEndsItsStream(WireProbe probe) {
        Run run = probe.finished("Hello");
        Reader reader = run.read();
        reader.untilEnd();

        Response after = probe.owner().with("Last-Event-ID", reader.cursor()).tryStream(run.events());

        assertThat(after.status()).as("the status after the terminal event").isEqualTo(204);
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-23",
            text = "A malformed cursor, an unknown run and a cursor past the end are each refused with their own code.",
            cause = "a bad cursor that is read as 0, or a missing log that is read as an empty one",
            phase = Phase.RUNTIME)
    default void badCursorsAreToldApart(WireProbe probe) {
        Run run = probe.finished("Hello");
        String unknown = run.chat().path() + "/runs/" + probe.trial().subject().uniqueName() + "/events";
        String ahead = run.events(run.stored().size() + 1);

        for (Function<String, Response> read :
                List.<Function<String, Response>>of(probe.owner()::get, probe.owner()::tryStream)) {
            for (String cursor : List.of("abc", "-1", "1.5")) {
                read.apply(run.events() + "?after_seq=" + cursor).expectRefusal("400 invalid_cursor");
            }
            read.apply(unknown).expectRefusal("404 run_not_found");
            read.apply(ahead).expectRefusal("409 cursor_ahead");
        }
        probe.owner().with("Last-Event-ID", "abc").tryStream(run.events()).expectRefusal("400 invalid_cursor");
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-24",
            text = "A page keeps its limit, and says truly whether more follows and whether the run has ended.",
            cause = "hasMore or closed is guessed from the size of the page",
            phase = Phase.RUNTIME)
    default void pagesTellTheTruth(WireProbe probe) {
        var held = probe.held();
        Run run = held.run();
        long cursor = run.read().untilText(WireProbe.HALF).cursor();
        assertThat(probe.owner().get(run.events(cursor)).as(RunPage::fromJson).closed())
                .as("closed, while the model is still replying")
                .isFalse();
        held.hold().release();
        List<RunEvent> stored = run.ended();

        for (int seq = 0; seq <= stored.size(); seq++) {
            Response response = probe.owner().get(run.events(seq) + "&limit=1");
            RunPage page = response.as(RunPage::fromJson);
            WireEvents.expectSame(
                    "The page",
                    page.events(),
                    WireEvents.after(seq, stored).stream().limit(1).toList());
            assertThat(List.of(response.as(json -> json.bool("hasMore")), page.lastSeq(), page.closed()))
                    .as("hasMore, lastSeq and closed after event " + seq)
                    .isEqualTo(List.of(seq + 1 < stored.size(), (long) stored.size(), true));
        }
    }
}
