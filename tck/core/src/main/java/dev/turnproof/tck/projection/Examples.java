package dev.turnproof.tck.projection;

import static dev.turnproof.api.json.JsonObject.EMPTY;
import static dev.turnproof.tck.projection.Delivery.inOrder;
import static dev.turnproof.tck.projection.Story.begun;

import dev.turnproof.api.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cases of each example rule. The rules and the JSON vectors both come from here. */
final class Examples {
    private Examples() {}

    /** Empty for a rule that generates its cases. */
    static List<Case> of(String ruleId) {
        return switch (ruleId) {
            case "REPLAY-501" -> text();
            case "REPLAY-502" -> exactText();
            case "REPLAY-503" -> tools();
            case "REPLAY-504" -> reports();
            case "REPLAY-505" -> resumed();
            case "REPLAY-506" -> nextTurn();
            case "REPLAY-507" -> unknown();
            case "REPLAY-508" -> malformed();
            case "REPLAY-509" -> clocks();
            case "REPLAY-511" -> repeats();
            case "REPLAY-512" -> replays();
            case "REPLAY-513" -> gaps();
            case "REPLAY-514" -> lateRuns();
            case "REPLAY-515" -> earlyRuns();
            case "REPLAY-516" -> gapRequests();
            case "REPLAY-517" -> following();
            case "REPLAY-518" -> commands();
            case "SCOPE-501" -> twoSessions();
            case "TERM-501" -> endings(() -> begun().deltas("Half"), Delivery::all);
            case "TERM-502" -> notEndings();
            case "TERM-503" -> lateEvents();
            case "TERM-504" -> parked();
            case "TERM-505" -> endings(Story::begun, events -> events.all().needs(new Request.Refresh()));
            default -> List.of();
        };
    }

    private static List<Case> text() {
        return List.of(
                inOrder("one reply", begun().say("Hel", "lo").complete()),
                inOrder("equal deltas", begun().say("ha", "ha", "ha")),
                inOrder("two replies", begun().say("One.").say("One.")),
                inOrder("a reply with no delta", begun().endReply("Whole.")),
                inOrder("a reply longer than its deltas", begun().deltas("Hel").endReply("lo")));
    }

    private static List<Case> exactText() {
        return List.of(
                inOrder("white space", begun().deltas(" a", " ", "\n", "\r\n", "\tb ")),
                inOrder("text that looks like JSON or markup", begun().deltas("{\"a\": 1.0}", "null", "<b>&amp;$&")),
                inOrder("unusual characters", begun().deltas("\uD83D\uDE42", "e\u0301\u2028\u0085", "\uFEFF\0")),
                inOrder(
                        "tool arguments",
                        begun().call("pay", "{\"id\": 9007199254740993}").call("pay", "{\"cut")));
    }

    private static List<Case> tools() {
        Story twins = begun().call("find", "{}").call("find", "{}").running(0).running(1);
        return Stream.concat(
                        Stream.of(inOrder(
                                "equal calls", twins.result(1, "ok", "b").result(0, "ok", "a"))),
                        Stream.of("error", "denied", "not_run", "unknown")
                                .map(status -> inOrder(
                                        status, begun().call("pay", "{}").result(0, status, "No."))))
                .toList();
    }

    private static List<Case> reports() {
        return List.of(
                inOrder("citations", begun().cite("b", "Old").cite("a", "Old").cite("b", "New")),
                inOrder("gaps", begun().knowledgeGap("Dose?").knowledgeGap("Age?")),
                inOrder("flags", begun().redFlag("Fever").redFlag("Pain")),
                inOrder("artifacts of one name", begun().artifact("a.txt").artifact("a.txt")));
    }

    private static List<Case> resumed() {
        return List.of(inOrder(
                "three runs",
                begun().say("A").consult("x").say("B").consult("y").say("C").complete()));
    }

    private static List<Case> nextTurn() {
        Story first = begun().say("A").call("find", "{}").result(0, "ok", "x").cite("a", "A");
        return List.of(inOrder(
                "after a failure",
                first.fail("failed", "quota").start("Again").say("B").complete()));
    }

    private static List<Case> unknown() {
        Story story = begun().emit("message.thinking", EMPTY.with("text", "Hm")).emit("run.noted", EMPTY);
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

    private static List<Case> malformed() {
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

    private static List<Case> clocks() {
        return List.of(
                inOrder("equal times", begun().ticking(0).deltas("a", "b", "c")),
                inOrder("a clock that goes back", begun().ticking(-1_000).deltas("a", "b", "c")),
                inOrder("numbers past 9", begun().deltas("abcdefghijk".split(""))));
    }

    /** Ten events, with one of each kind that adds to the view. */
    private static Story busy() {
        Story story = begun().say("A").call("find", "{}").running(0).cite("a", "A");
        return story.knowledgeGap("Age?").redFlag("Pain").artifact("a.txt").result(0, "ok", "x");
    }

    private static List<Case> repeats() {
        var events = new Delivery(busy().complete());
        IntStream.rangeClosed(1, events.size()).forEach(position -> events.send(position, position));
        return List.of(events.named("every event twice"));
    }

    private static List<Case> replays() {
        return List.of(
                new Delivery(begun().deltas("a", "b", "c", "d"))
                        .range(1, 4)
                        .range(3, 5)
                        .named("overlap"),
                new Delivery(begun().deltas("a", "b")).send(1, 2).all().named("from zero in mid-run"),
                new Delivery(busy().complete()).all().all().named("from zero after the end"));
    }

    private static List<Case> gaps() {
        return List.of(
                new Delivery(begun().deltas("a", "b")).send(1, 3, 2, 3).named("a missing delta"),
                new Delivery(begun().deltas("a").complete()).send(1, 3, 2, 3).named("an ending past a gap"),
                new Delivery(begun().deltas("a")).send(2, 1, 2).named("a missing start"));
    }

    /** Run r1 is events 1 to 8, and q2 is 9 to 12. */
    private static Delivery twoRuns() {
        return new Delivery(begun().say("A").consult("x").deltas("B").complete());
    }

    private static List<Case> lateRuns() {
        var turns = new Delivery(begun().deltas("A").complete().start("Again").deltas("B", "C"));
        return List.of(
                twoRuns().range(1, 9).range(1, 8).range(10, 12).named("the run before an answer"),
                turns.range(1, 5).send(2, 3, 1, 6).named("the turn before"));
    }

    private static List<Case> earlyRuns() {
        return List.of(twoRuns().send(1).range(9, 11).range(2, 12).named("the next run first"));
    }

    private static List<Case> gapRequests() {
        var events = new Delivery(begun().deltas("a", "b", "c")).send(1, 2, 4);
        return List.of(
                events.needs(new Request.Read("r1", 2)).named("within a run"),
                twoRuns().send(1, 2, 9).needs(new Request.Read("r1", 2)).named("at the end of the run before"));
    }

    private static List<Case> following() {
        return List.of(twoRuns().range(1, 8).needs(new Request.Read("q2", 0)).named("run.continued"));
    }

    private static List<Case> commands() {
        Story story = begun().call("pay", "{}").park("approval").answer(EMPTY.with("approved", true));
        return List.of(new Delivery(story.running(0).result(0, "ok", "x").complete())
                .all()
                .all()
                .named("an approval"));
    }

    private static List<Case> twoSessions() {
        var one = inOrder(
                "", new Story("s1").start("One").call("find", "1").deltas("A").complete());
        var two = inOrder(
                "", new Story("s2").start("Two").call("pay", "2").deltas("B").cancel());
        var arrivals = new ArrayList<Arrival>();
        for (int i = 0; i < one.arrivals().size(); i++) {
            arrivals.add(one.arrivals().get(i));
            arrivals.add(two.arrivals().get(i));
        }
        return List.of(new Case("equal run and call ids", arrivals));
    }

    private static List<Case> endings(Supplier<Story> story, UnaryOperator<Delivery> deliver) {
        return Stream.of(Ending.values())
                .map(ending ->
                        deliver.apply(new Delivery(ending.of(story.get()))).named(ending.toString()))
                .toList();
    }

    private static List<Case> notEndings() {
        JsonObject failure = EMPTY.with("failure", EMPTY.with("code", "quota").with("message", "No."));
        Story compacting = begun().emit("compaction.started", EMPTY.with("tokens", 9));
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

    private static List<Case> lateEvents() {
        JsonObject text = EMPTY.with("text", "Late");
        JsonObject reason = EMPTY.with("reason", "late");
        return List.of(
                inOrder("a delta after the end", begun().complete().emit("message.delta", text)),
                inOrder("a cancel after success", begun().complete().emit("run.cancelled", reason)),
                inOrder("success after a cancel", begun().cancel().emit("run.completed", EMPTY)),
                inOrder("success after a failure", Ending.FAILED.of(begun()).emit("run.completed", EMPTY)));
    }

    private static List<Case> parked() {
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
