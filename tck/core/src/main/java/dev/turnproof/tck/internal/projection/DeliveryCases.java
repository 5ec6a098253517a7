package dev.turnproof.tck.internal.projection;

import static dev.turnproof.api.json.JsonObject.EMPTY;
import static dev.turnproof.tck.internal.projection.RunScript.begun;

import dev.turnproof.tck.projection.Request;
import java.util.List;
import java.util.stream.IntStream;

/** The examples of {@link DeliveryRules}. */
final class DeliveryCases {
    private DeliveryCases() {}

    /** Ten events, with one of each kind that adds to the view. */
    private static RunScript busy() {
        RunScript story = begun().say("A").call("find", "{}").running(0).cite("a", "A");
        return story.knowledgeGap("Age?").redFlag("Pain").artifact("a.txt").result(0, "ok", "x");
    }

    static List<Case> repeats() {
        var events = new Delivery(busy().complete());
        IntStream.rangeClosed(1, events.size()).forEach(position -> events.send(position, position));
        return List.of(events.named("every event twice"));
    }

    static List<Case> replays() {
        return List.of(
                new Delivery(begun().deltas("a", "b", "c", "d"))
                        .range(1, 4)
                        .range(3, 5)
                        .named("overlap"),
                new Delivery(begun().deltas("a", "b")).send(1, 2).all().named("from zero in mid-run"),
                new Delivery(busy().complete()).all().all().named("from zero after the end"));
    }

    static List<Case> gaps() {
        return List.of(
                new Delivery(begun().deltas("a", "b")).send(1, 3, 2, 3).named("a missing delta"),
                new Delivery(begun().deltas("a").complete()).send(1, 3, 2, 3).named("an ending past a gap"),
                new Delivery(begun().deltas("a")).send(2, 1, 2).named("a missing start"));
    }

    /** Run r1 is events 1 to 8, and q2 is 9 to 12. */
    private static Delivery twoRuns() {
        return new Delivery(begun().say("A").consult("x").deltas("B").complete());
    }

    static List<Case> lateRuns() {
        var turns = new Delivery(begun().deltas("A").complete().start("Again").deltas("B", "C"));
        return List.of(
                twoRuns().range(1, 9).range(1, 8).range(10, 12).named("the run before an answer"),
                turns.range(1, 5).send(2, 3, 1, 6).named("the turn before"));
    }

    static List<Case> earlyRuns() {
        return List.of(twoRuns().send(1).range(9, 11).range(2, 12).named("the next run first"));
    }

    static List<Case> gapRequests() {
        var events = new Delivery(begun().deltas("a", "b", "c")).send(1, 2, 4);
        return List.of(
                events.needs(new Request.Read("r1", 2)).named("within a run"),
                twoRuns().send(1, 2, 9).needs(new Request.Read("r1", 2)).named("at the end of the run before"));
    }

    static List<Case> following() {
        return List.of(twoRuns().range(1, 8).needs(new Request.Read("q2", 0)).named("run.continued"));
    }

    static List<Case> commands() {
        RunScript story = begun().call("pay", "{}").park("approval").answer(EMPTY.with("approved", true));
        return List.of(new Delivery(story.running(0).result(0, "ok", "x").complete())
                .all()
                .all()
                .named("an approval"));
    }
}
