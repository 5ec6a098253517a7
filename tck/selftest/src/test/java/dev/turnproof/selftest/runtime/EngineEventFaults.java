package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.layered;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.selftest.fault.Fault;
import java.util.List;
import java.util.function.UnaryOperator;

/** Engines that lose or invent events. */
final class EngineEventFaults {
    static final List<Fault> ALL = List.of(noLink(), reusedNumber(), liveReports(), closedSetOfTypes(), emptyPages());

    private EngineEventFaults() {}

    private static Fault noLink() {
        return rewriting(
                        "the new run does not name the run before it",
                        event -> event.payload() instanceof Payload.RunResumed ? Layer.blanked(event) : event)
                .caughtBy("REPLAY-201", "the new run's events");
    }

    private static Fault reusedNumber() {
        return rewriting(
                        "two allocators reuse a number",
                        event -> event.terminal()
                                ? new RunEvent(
                                        event.sessionId(),
                                        event.runId(),
                                        event.seq() - 1,
                                        event.time(),
                                        event.payload())
                                : event)
                .from("BodySense")
                .caughtBy("HIST-210", "the numbers of a run's events");
    }

    private static Fault liveReports() {
        return rewriting(
                        "a tool's reports are not replayed",
                        event -> event.payload() instanceof Payload.Report ? Layer.blanked(event) : event)
                .caughtBy("REPLAY-207", "the reports in the view");
    }

    private static Fault closedSetOfTypes() {
        return rewriting("one unknown event type fails a whole page", event -> {
                    if (event.payload() instanceof Payload.Unknown) {
                        throw new JsonException("unknown type " + event.type());
                    }
                    return event;
                })
                .from("BodySense")
                .caughtBy("REPLAY-208", "unknown type");
    }

    private static Fault emptyPages() {
        return layered("a cursor past the end gets an empty page", real -> new Layer(real) {
                    @Override
                    public RunPage events(RunRef run, long afterSeq, int limit) {
                        return super.events(
                                run, Math.min(afterSeq, super.events(run, 0, 1).lastSeq()), limit);
                    }
                })
                .caughtBy("REPLAY-209", "Expected: cursor_ahead");
    }

    private static Fault rewriting(String name, UnaryOperator<RunEvent> change) {
        return layered(name, real -> new Layer(real) {
            @Override
            public RunPage events(RunRef run, long afterSeq, int limit) {
                return rewritten(super.events(run, afterSeq, limit), change);
            }
        });
    }
}
