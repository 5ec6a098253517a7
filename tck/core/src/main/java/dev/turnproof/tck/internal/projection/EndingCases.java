package dev.turnproof.tck.internal.projection;

import static dev.turnproof.api.json.JsonObject.EMPTY;
import static dev.turnproof.tck.internal.projection.Delivery.inOrder;
import static dev.turnproof.tck.internal.projection.RunScript.begun;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.projection.Request;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The examples of {@link EndingRules}. */
final class EndingCases {
    private EndingCases() {}

    static List<Case> shownEndings() {
        return endings(() -> begun().deltas("Half"), Delivery::all);
    }

    static List<Case> refreshes() {
        return endings(RunScript::begun, events -> events.all().needs(new Request.Refresh()));
    }

    private static List<Case> endings(Supplier<RunScript> story, UnaryOperator<Delivery> deliver) {
        return Stream.of(Ending.values())
                .map(ending ->
                        deliver.apply(new Delivery(ending.of(story.get()))).named(ending.toString()))
                .toList();
    }

    static List<Case> notEndings() {
        JsonObject failure = EMPTY.with("failure", EMPTY.with("code", "quota").with("message", "No."));
        RunScript compacting = begun().emit("compaction.started", EMPTY.with("tokens", 9));
        var signals = new Delivery(begun().deltas("A")).send(1).malformed("{\"type\":\"stream.done\"}");
        return List.of(
                inOrder("the end of a reply", begun().say("A").deltas("B")),
                inOrder(
                        "a failed tool",
                        begun().call("find", "{}").result(0, "error", "No.").deltas("A")),
                inOrder(
                        "a failed compaction",
                        compacting.emit("compaction.failed", failure).deltas("A")),
                signals.malformed("{\"type\":\"stream.error\"}").send(2).named("signals about the connection"));
    }

    static List<Case> lateEvents() {
        JsonObject text = EMPTY.with("text", "Late");
        JsonObject reason = EMPTY.with("reason", "late");
        return List.of(
                inOrder("a delta after the end", begun().complete().emit("message.delta", text)),
                inOrder("a cancel after success", begun().complete().emit("run.cancelled", reason)),
                inOrder("success after a cancel", begun().cancel().emit("run.completed", EMPTY)),
                inOrder("success after a failure", Ending.FAILED.of(begun()).emit("run.completed", EMPTY)));
    }

    static List<Case> parked() {
        return List.of(
                inOrder("answered", begun().consult("x")),
                inOrder(
                        "cancelled",
                        begun().call("pay", "{}")
                                .park("approval")
                                .result(0, "not_run", "")
                                .cancel()));
    }
}
