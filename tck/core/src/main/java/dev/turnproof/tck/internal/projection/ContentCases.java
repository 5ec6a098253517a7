package dev.turnproof.tck.internal.projection;

import static dev.turnproof.api.json.JsonObject.EMPTY;
import static dev.turnproof.tck.internal.projection.Delivery.inOrder;
import static dev.turnproof.tck.internal.projection.RunScript.begun;

import dev.turnproof.api.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The examples of {@link ContentRules}. */
final class ContentCases {
    private ContentCases() {}

    static List<Case> text() {
        return List.of(
                inOrder("one reply", begun().say("Hel", "lo").complete()),
                inOrder("equal deltas", begun().say("ha", "ha", "ha")),
                inOrder("two replies", begun().say("One.").say("One.")),
                inOrder("a reply with no delta", begun().endReply("Whole.")),
                inOrder("a reply longer than its deltas", begun().deltas("Hel").endReply("lo")));
    }

    static List<Case> exactText() {
        return List.of(
                inOrder("white space", begun().deltas(" a", " ", "\n", "\r\n", "\tb ")),
                inOrder("text that looks like JSON or markup", begun().deltas("{\"a\": 1.0}", "null", "<b>&amp;$&")),
                inOrder("unusual characters", begun().deltas("\uD83D\uDE42", "e\u0301\u2028\u0085", "\uFEFF\0")),
                inOrder(
                        "tool arguments",
                        begun().call("pay", "{\"id\": 9007199254740993}").call("pay", "{\"cut")));
    }

    static List<Case> tools() {
        RunScript twins =
                begun().call("find", "{}").call("find", "{}").running(0).running(1);
        return Stream.concat(
                        Stream.of(inOrder(
                                "equal calls", twins.result(1, "ok", "b").result(0, "ok", "a"))),
                        Stream.of("error", "denied", "not_run", "unknown")
                                .map(status -> inOrder(
                                        status, begun().call("pay", "{}").result(0, status, "No."))))
                .toList();
    }

    static List<Case> reports() {
        return List.of(
                inOrder("citations", begun().cite("b", "Old").cite("a", "Old").cite("b", "New")),
                inOrder("gaps", begun().knowledgeGap("Dose?").knowledgeGap("Age?")),
                inOrder("flags", begun().redFlag("Fever").redFlag("Pain")),
                inOrder("artifacts of one name", begun().artifact("a.txt").artifact("a.txt")));
    }

    static List<Case> resumed() {
        return List.of(inOrder(
                "three runs",
                begun().say("A").consult("x").say("B").consult("y").say("C").complete()));
    }

    static List<Case> nextTurn() {
        RunScript first =
                begun().say("A").call("find", "{}").result(0, "ok", "x").cite("a", "A");
        return List.of(inOrder(
                "after a failure",
                first.fail("failed", "quota").start("Again").say("B").complete()));
    }

    static List<Case> unknown() {
        RunScript story =
                begun().emit("message.thinking", EMPTY.with("text", "Hm")).emit("run.noted", EMPTY);
        Delivery fields = new Delivery(begun().deltas("A")).send(1);
        fields.sendAs(
                2,
                event -> event.with("trace", "t")
                        .with("payload", event.object("payload").with("rank", 1)));
        return List.of(
                inOrder(
                        "unknown types",
                        story.emit("constructor", EMPTY).deltas("A").complete()),
                fields.named("unknown fields"));
    }

    static List<Case> malformed() {
        return List.of(
                spoilt("cut JSON", event -> event.toString().substring(0, 40)),
                spoilt("not an object", event -> "null"),
                spoilt("no seq", event -> event.without("seq")),
                spoilt("seq as text", event -> event.with("seq", "2")),
                spoilt("no run", event -> event.without("runId")),
                spoilt("another version", event -> event.with("version", 2)),
                spoilt("no text", event -> event.with("payload", EMPTY)),
                spoilt("a number for text", event -> event.with("payload", EMPTY.with("text", 7))));
    }

    private static Case spoilt(String name, Function<JsonObject, Object> spoil) {
        var events = new Delivery(begun().deltas("A")).send(1);
        return events.malformed(spoil.apply(events.event(2)).toString()).send(2).named(name);
    }

    static List<Case> clocks() {
        return List.of(
                inOrder("equal times", begun().ticking(0).deltas("a", "b", "c")),
                inOrder("a clock that goes back", begun().ticking(-1_000).deltas("a", "b", "c")),
                inOrder("numbers past 9", begun().deltas("abcdefghijk".split(""))));
    }

    static List<Case> twoSessions() {
        var one = inOrder(
                "",
                new RunScript("s1").start("One").call("find", "1").deltas("A").complete());
        var two = inOrder(
                "",
                new RunScript("s2").start("Two").call("pay", "2").deltas("B").cancel());
        var arrivals = new ArrayList<Arrival>();
        for (int i = 0; i < one.arrivals().size(); i++) {
            arrivals.add(one.arrivals().get(i));
            arrivals.add(two.arrivals().get(i));
        }
        return List.of(new Case("equal run and call ids", arrivals));
    }
}
