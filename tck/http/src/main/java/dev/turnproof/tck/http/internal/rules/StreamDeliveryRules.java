package dev.turnproof.tck.http.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.http.internal.probe.Paced;
import dev.turnproof.tck.http.internal.probe.Reader;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import dev.turnproof.tck.http.internal.probe.WireProbe;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Every reader gets every event once, and only what is stored. */
public interface StreamDeliveryRules extends Contract {

    @Tag("replay")
    @Rule(
            id = "REPLAY-401",
            text =
                    "An event is stored before it is delivered: while the model is held, a page has all that a stream gave.",
            cause = "deltas that are sent at once and stored later, or whether or not the write succeeded",
            phase = Phase.RUNTIME)
    default void storedBeforeDelivered(WireProbe probe) {
        var reply = new Paced(probe, 3, "word ");
        int pieces = 0;
        do {
            List<RunEvent> delivered =
                    reply.reader().untilText(++pieces * "word ".length()).events();
            List<RunEvent> stored =
                    reply.run().stored().stream().limit(delivered.size()).toList();
            WireEvents.expectSame("A page read after the stream", stored, delivered);
        } while (reply.step());
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-402",
            text = "Each of several readers of a run gets every event, also after one of them has left.",
            cause = "connections that take events from one shared queue, or one subscription for each run",
            phase = Phase.RUNTIME)
    default void readersDoNotCompete(WireProbe probe) {
        var held = probe.held();
        List<Reader> readers = Stream.generate(held.run()::read).limit(3).toList();
        readers.forEach(reader -> reader.untilText(WireProbe.HALF));

        readers.get(1).close();
        held.hold().release();

        List<RunEvent> stored = held.run().ended();
        WireEvents.expectSame("The first reader", readers.get(0).untilTerminal(), stored);
        WireEvents.expectSame("The third reader", readers.get(2).untilTerminal(), stored);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-403",
            text =
                    "A reader that joins while events are being added gets each once, where replay turns into live delivery.",
            cause = "replay before subscribing, which loses events, or after it without removing the overlap",
            phase = Phase.RACE)
    default void joiningLosesAndRepeatsNothing(WireProbe probe) {
        int most = probe.trial().effort().pick(10, 30, 200);
        var rounds = new Rounds(8, most, Duration.ofMillis(10L * most));
        var reply = new Paced(probe, 10 * most, "w ");
        // So that the first joiner has something to replay.
        reply.step();
        reply.step();
        var joining = new AtomicBoolean(true);
        var pacing = probe.timing().start(() -> {
            while (joining.get() && reply.step()) {}
            return true;
        });
        var readers = new ArrayList<Reader>();
        try {
            while (rounds.next()) {
                LockSupport.parkNanos(probe.trial().random().nextInt(3_000_000));
                readers.add(reply.run().read());
            }
        } finally {
            joining.set(false);
        }
        probe.timing().await("the run's next delta", pacing);
        reply.finish();

        List<RunEvent> stored = reply.run().ended();
        for (int i = 0; i < readers.size(); i++) {
            WireEvents.expectSame("Joiner " + (i + 1), readers.get(i).untilTerminal(), stored);
        }
        probe.trial().tried(Show.count(readers.size(), "reader") + " joining " + Show.count(stored.size(), "event"));
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-404",
            text = "A reader that stalls holds up neither the run nor another reader, and misses nothing.",
            cause = "a blocking write on the run's own path, or a bounded buffer that drops events",
            phase = Phase.VOLUME)
    default void stalledReaderCostsNothing(WireProbe probe) {
        // The reply crosses the wire twice, as deltas and whole: more than the usual socket buffers hold.
        var reply = new Paced(probe, probe.trial().effort().pick(12, 24, 28), "x".repeat(128 << 10));
        Reader stalled = reply.run().read();

        while (reply.step()) {}
        List<RunEvent> prompt = reply.reader().untilTerminal();

        // A server may drop such a reader, who then resumes.
        var got = new ArrayList<>(stalled.untilEnd());
        if (got.stream().noneMatch(RunEvent::terminal)) {
            got.addAll(reply.run().resume(stalled.cursor()).untilTerminal());
        }
        WireEvents.expectSame("The reader that stalled", got, prompt);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-405",
            text = "A parked run's stream stays open until the answer links it to a new run, which counts from 1.",
            cause = "a question that is treated as an ending, or one sequence for a whole session",
            phase = Phase.RUNTIME)
    default void answerLinksTwoRuns(WireProbe probe) {
        Run first = probe.asking();
        Reader reader = first.read().until("run.interrupted");

        Run second = first.answer("This one");

        RunEvent link = WireEvents.expectEnding("The parked run's reader", reader.untilTerminal(), "run.continued");
        assertThat(link.payload())
                .as("the link")
                .isEqualTo(new Payload.RunContinued(second.ref().runId()));
        List<RunEvent> resumed = second.read().untilTerminal();
        assertThat(resumed.get(0).seq() + " " + resumed.get(0).type())
                .as("the new run's first event")
                .isEqualTo("1 run.resumed");
        WireEvents.expectSame("The new run's reader", resumed, second.ended());
        WireEvents.expectSame("The parked run's reader", reader.events(), first.stored());
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-406",
            text = "A stream carries only the events of its own run.",
            cause = "a subscription or a replay by session, or by a number that all runs share",
            phase = Phase.RUNTIME)
    default void streamsDoNotMix(WireProbe probe) {
        Run earlier = probe.finished("Earlier");
        Run later = earlier.chat().send(probe.prompt());
        later.ended();

        for (Run run : List.of(earlier, later)) {
            assertThat(run.readAfter(1).untilEnd().stream().map(RunEvent::runId).distinct())
                    .as("the runs on one run's stream")
                    .containsExactly(run.ref().runId());
        }
    }
}
