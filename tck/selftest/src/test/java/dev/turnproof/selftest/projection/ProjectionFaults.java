package dev.turnproof.selftest.projection;

import static dev.turnproof.api.json.JsonObject.EMPTY;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.Payload.MessageCompleted;
import dev.turnproof.api.run.Payload.MessageDelta;
import dev.turnproof.api.run.Payload.RunStarted;
import dev.turnproof.api.run.Payload.ToolCalled;
import dev.turnproof.api.run.Payload.ToolResult;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.ToolStatus;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.projection.ProjectionFixture;
import dev.turnproof.tck.projection.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Faulty reducers. Each is a correct one with a few lines in front. */
public final class ProjectionFaults {
    private static final String BODY_SENSE = "BodySense";

    private ProjectionFaults() {}

    public static List<Fault> all() {
        var all = new ArrayList<>(reported());
        all.addAll(ofContent());
        all.addAll(ofDelivery());
        all.addAll(ofEndings());
        return all;
    }

    private static List<Fault> reported() {
        return List.of(
                fault(
                                "tool calls are keyed by id across sessions",
                                "SCOPE-501",
                                "toolCalls[0].name",
                                (c, e) -> e.payload() instanceof ToolCalled call
                                        ? c.applyAs(e, (Payload) c.memory.computeIfAbsent(call.callId(), id -> call))
                                        : c.apply(e))
                        .from("pingdotgg/t3code#882"),
                fault("a replayed tool call is appended", "REPLAY-512", "toolCalls has 2 items", (c, e) -> {
                            if (e.payload() instanceof ToolCalled && c.isRepeat(e)) {
                                var first = c.view(e.sessionId())
                                        .array("toolCalls")
                                        .items()
                                        .get(0);
                                return c.show(EMPTY.with(
                                        "toolCalls",
                                        JsonArray.of(first, e.payload().toJson())));
                            }
                            return c.apply(e);
                        })
                        .from("ag-ui-protocol/ag-ui#1524"),
                fault("gaps are skipped", "REPLAY-513", "but is \"b\"", (c, e) -> {
                            c.skipTo(e);
                            return c.apply(e);
                        })
                        .from(BODY_SENSE),
                fault("one cursor, reset when the run changes", "REPLAY-514", "text is \"AA\"", (c, e) -> {
                            if (!e.runId().equals(c.memory.put("run", e.runId()))) {
                                c.memory.put("cursor", 0L);
                            }
                            if (e.seq() <= (Long) c.memory.get("cursor")) {
                                return List.of();
                            }
                            c.memory.put("cursor", e.seq());
                            return c.isRepeat(e) && e.payload() instanceof MessageDelta d
                                    ? c.showAgain(e, d.text())
                                    : c.apply(e);
                        })
                        .from(BODY_SENSE),
                fault(
                                "a late event reopens a finished run",
                                "TERM-503",
                                "status is \"running\"",
                                (c, e) -> c.turn(e).status().finished()
                                                && !c.isRepeat(e)
                                                && e.payload() instanceof MessageDelta
                                        ? c.show(EMPTY.with("status", "running"))
                                        : c.apply(e))
                        .from(BODY_SENSE),
                silent(
                                "recovery waits for a marker after a cancel",
                                "TERM-505",
                                "Case: cancelled",
                                e -> e.payload() instanceof Payload.RunCancelled)
                        .from(BODY_SENSE),
                fault("an unknown type throws", "REPLAY-507", "threw on r1 #2 message.thinking", (c, e) -> {
                            if (e.payload() instanceof Payload.Unknown) {
                                throw new IllegalArgumentException("unknown event type");
                            }
                            return c.apply(e);
                        })
                        .from(BODY_SENSE));
    }

    private static List<Fault> ofContent() {
        return List.of(
                fault(
                        "the completed message is added to its deltas",
                        "REPLAY-501",
                        "\"HelloHello\"",
                        (c, e) -> e.payload() instanceof MessageCompleted m
                                ? c.applyAs(e, new MessageDelta(m.text()))
                                : c.apply(e)),
                fault(
                        "an equal delta is taken for a repeat",
                        "REPLAY-501",
                        "Case: equal deltas",
                        (c, e) -> e.payload().equals(c.memory.put("last", e.payload())) ? c.swallow(e) : c.apply(e)),
                fault(
                        "deltas are trimmed",
                        "REPLAY-502",
                        "Case: white space",
                        (c, e) -> e.payload() instanceof MessageDelta d
                                ? c.applyAs(e, new MessageDelta(d.text().strip()))
                                : c.apply(e)),
                fault(
                        "every tool result is a success",
                        "REPLAY-503",
                        "status is \"ok\", not \"error\"",
                        (c, e) -> e.payload() instanceof ToolResult r
                                ? c.applyAs(e, new ToolResult(r.callId(), ToolStatus.OK, r.output()))
                                : c.apply(e)),
                fault(
                        "the first citation of a key stays",
                        "REPLAY-504",
                        "title is \"Old\"",
                        (c, e) -> e.payload() instanceof Payload.Citation cited
                                ? c.applyAs(e, (Payload) c.memory.computeIfAbsent(cited.key(), key -> cited))
                                : c.apply(e)),
                fault(
                        "the cursor has no run id",
                        "REPLAY-505",
                        "q2 #2 tool.result",
                        (c, e) ->
                                c.applied().stream().anyMatch(seen -> seen.seq() >= e.seq()) ? List.of() : c.apply(e)),
                fault("a new turn keeps the last failure", "REPLAY-506", "failure should not be there", (c, e) -> {
                    List<Request> requests = c.apply(e);
                    c.show(EMPTY.with("failure", c.view(e.sessionId()).get("failure")));
                    return requests;
                }),
                fault(
                        "an unknown type is not counted",
                        "REPLAY-507",
                        "text is missing",
                        (c, e) -> e.payload() instanceof Payload.Unknown ? List.of() : c.apply(e)),
                Fault.of("JSON is cast", () -> (ProjectionFixture) () -> new Client(Client::apply).casting())
                        .caughtBy("REPLAY-508", "\"undefined\""),
                fault(
                        "a time seen before is taken for a repeat",
                        "REPLAY-509",
                        "Case: equal times",
                        (c, e) -> c.memory.put(e.time(), e) == null ? c.apply(e) : List.of()));
    }

    private static List<Fault> ofDelivery() {
        return List.of(
                fault(
                        "the cursor is off by one",
                        "REPLAY-511",
                        "text is \"AA\"",
                        (c, e) -> e.seq() == c.cursor(e) && e.payload() instanceof MessageDelta d
                                ? c.showAgain(e, d.text())
                                : c.apply(e)),
                fault("a replayed run.started clears the view", "REPLAY-512", "Case: from zero in mid-run", (c, e) -> {
                    if (e.payload() instanceof RunStarted) {
                        c.clear();
                    }
                    return c.apply(e);
                }),
                fault("a resumed run starts a view of its own", "REPLAY-515", "Case: the next run first", (c, e) -> {
                    if (e.payload() instanceof Payload.RunResumed r
                            && !e.runId().equals(c.turn(e).runId())) {
                        c.clear();
                        return c.applyAs(e, new RunStarted(r.turnId(), "Hi"));
                    }
                    return c.apply(e);
                }),
                silent("a gap is not reported", "REPLAY-516", "did not ask to read \"r1\" after 2", e -> !e.terminal()),
                silent(
                        "run.continued is not followed",
                        "REPLAY-517",
                        "did not ask to read \"q2\" after 0",
                        e -> e.payload() instanceof Payload.RunContinued),
                fault(
                        "a replayed answer is submitted again",
                        "REPLAY-518",
                        "the command \"answer\"",
                        (c, e) -> e.payload() instanceof Payload.InteractionAnswered && c.isRepeat(e)
                                ? List.of(new Request.Command("answer"))
                                : c.apply(e)),
                fault("only the last 20 events are known as repeats", "REPLAY-520", "Case: generated", (c, e) -> {
                    int age = c.applied().size() - c.applied().indexOf(e);
                    return c.isRepeat(e) && age > 20 && e.payload() instanceof MessageDelta d
                            ? c.showAgain(e, d.text())
                            : c.apply(e);
                }),
                fault("only the first gap is reported", "REPLAY-521", "Case: generated losses", (c, e) -> {
                    List<Request> requests = c.apply(e);
                    return c.isRepeat(e) || c.memory.put("reported", e) == null ? requests : List.of();
                }));
    }

    private static List<Fault> ofEndings() {
        return List.of(
                fault(
                        "every ending is a success",
                        "TERM-501",
                        "status is \"completed\", not \"failed\"",
                        (c, e) -> e.payload() instanceof Payload.RunFailed
                                ? c.applyAs(e, new Payload.RunCompleted())
                                : c.apply(e)),
                fault("a cancel drops the partial text", "TERM-501", "text is missing", (c, e) -> {
                    c.show(e.payload() instanceof Payload.RunCancelled ? EMPTY.with("text", "") : EMPTY);
                    return c.apply(e);
                }),
                fault(
                        "the end of a reply ends the turn",
                        "TERM-502",
                        "status is \"completed\"",
                        (c, e) -> e.payload() instanceof MessageCompleted
                                ? c.applyAs(e, new Payload.RunCompleted())
                                : c.apply(e)),
                fault(
                        "a parked run still shows as running",
                        "TERM-504",
                        "not \"waiting\"",
                        (c, e) -> e.payload() instanceof Payload.RunInterrupted ? c.swallow(e) : c.apply(e)));
    }

    private static Fault fault(String name, String rule, String symptom, Client.Handler handler) {
        ProjectionFixture fixture = () -> new Client(handler);
        return Fault.of(name, () -> fixture).caughtBy(rule, symptom);
    }

    /** Shows the right view, but asks for nothing at some events. */
    private static Fault silent(String name, String rule, String symptom, Predicate<RunEvent> when) {
        return fault(name, rule, symptom, (c, e) -> {
            List<Request> requests = c.apply(e);
            return when.test(e) ? List.of() : requests;
        });
    }
}
