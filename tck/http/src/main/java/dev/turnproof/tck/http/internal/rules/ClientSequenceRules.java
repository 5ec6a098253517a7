package dev.turnproof.tck.http.internal.rules;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.http.internal.probe.ClientProbe;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.proxy.Frame;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** A client applies each event once and in order, and stops only at the turn's end. */
public interface ClientSequenceRules extends Contract {

    @Tag("wire")
    @Rule(
            id = "WIRE-62",
            text = "A client applies an event once, however often it is delivered.",
            cause = "events that are applied without a look at the cursor",
            phase = Phase.RUNTIME)
    default void ignoresRepeats(ClientProbe client) {
        client.expectFollows(client.wire().finished("Hello"), passage -> {
            var sent = new ArrayList<Frame>();
            passage.relayFrames(frame -> {
                client.fault("repeat " + Show.count(sent.size(), "earlier event"));
                sent.add(frame);
                for (Frame again : sent) {
                    passage.write(again);
                }
            });
        });
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-63",
            text = "A client that finds a gap fetches what is missing before it goes on.",
            cause = "a cursor that jumps to the highest number seen",
            phase = Phase.RUNTIME)
    default void refetchesAGap(ClientProbe client) {
        client.expectFollows(
                client.wire().finished("Hello"),
                passage -> passage.relayFrames(frame -> {
                    if (frame.isSignal() || frame.event().seq() != 2 || !client.faultAtMost(1, "leave out event 2")) {
                        passage.write(frame);
                    }
                }));
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-64",
            text = "A client takes neither stream.done nor stream.error for the end of the run.",
            cause = "a signal about the connection decides the outcome",
            phase = Phase.RUNTIME)
    default void signalsDecideNothing(ClientProbe client) {
        var signals = new ConcurrentLinkedQueue<>(List.of(Frame.DONE, Frame.ERROR));
        client.expectFollows(
                client.wire().finished("Hello"),
                passage -> passage.relayFrames(frame -> {
                    passage.write(frame);
                    Frame signal = signals.poll();
                    if (signal != null) {
                        client.fault("send " + signal.type() + " after event " + frame.id());
                        passage.write(signal);
                        passage.endEarly();
                    }
                }));
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-65",
            text = "A client stops at run.cancelled and at run.failed, with no signal after it.",
            cause = "recovery that waits for a marker which only a completed run has",
            phase = Phase.RUNTIME)
    default void stopsAtEveryEnding(ClientProbe client) {
        Run cancelled = client.wire().held().run();
        cancelled.cancel();

        for (Run run :
                List.of(cancelled, client.wire().start(reply().text("Half").fail(ModelFailure.REQUEST)))) {
            client.expectFollows(
                    run,
                    passage -> passage.relayFrames(frame -> {
                        if (!frame.isSignal()) {
                            if (frame.event().terminal()) {
                                client.fault("go silent after " + frame.event().type());
                            }
                            passage.write(frame);
                        } else {
                            passage.stall();
                        }
                    }));
        }
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-66",
            text = "A client follows run.continued with a new cursor, and applies no late event of the run before.",
            cause = "one cursor for all runs of a turn, or a stop at a question that has been answered",
            phase = Phase.RUNTIME)
    default void followsTheTurnIntoItsNextRun(ClientProbe client) {
        Run first = client.wire().asking();
        Run second = first.answer("This one");
        List<RunEvent> earlier = first.ended();
        List<RunEvent> due =
                Stream.concat(earlier.stream(), second.ended().stream()).toList();

        client.expectFollows(
                first,
                due,
                passage -> passage.relayFrames(frame -> {
                    if (passage.request().path().equals(second.events())
                            && frame.id().equals("2")) {
                        client.fault("deliver event 2 of the first run again, within the second");
                        passage.write(Frame.of(earlier.get(1)));
                    }
                    passage.write(frame);
                }));
    }
}
