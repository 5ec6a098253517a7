package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.concurrent.Race;
import dev.turnproof.tck.internal.store.concurrent.Stage;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Calls on one session's logs that overlap behave as if they came one at a time. */
public interface LogRaceRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-44",
            text = "Of simultaneous appends at one number, exactly one is stored, and it is stored whole.",
            cause = "the last number is checked and the events written in two steps",
            phase = Phase.RACE)
    default void oneAppendWins(Race race) {
        race.check(Port.EVENTS, round -> {
            Stage stage = round.stage();
            String run = stage.id("r");

            boolean closing = stage.oneIn(3);
            round.together(lane -> {
                lane.send(new EventCall.Append(
                        round.id(), run, stage.batch(1, 1 + lane.index(), round.bytes(), closing)));
                lane.send(new EventCall.Append(
                        round.id(), run, stage.batch(Math.max(0, lane.openEndOf(round.id(), run)) + 1, 2, 20, false)));
            });
        });
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-10",
            text = "Nothing gets into a log after its closing append, however close behind.",
            cause = "the log is closed in a second step after the append",
            phase = Phase.RACE)
    default void nothingFollowsTheClose(Race race) {
        race.check(Port.EVENTS, round -> {
            Stage stage = round.stage();
            String run = stage.id("r");
            round.first().send(new EventCall.Append(round.id(), run, stage.batch(1, 1, 20, false)));

            round.readWhile(
                    writer ->
                            writer.send(new EventCall.Append(round.id(), run, stage.batch(2, 1, round.bytes(), true))),
                    other -> other.send(
                            new EventCall.Append(round.id(), run, stage.batch(3, 1, 20, other.index() == 2))));
        });
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-30",
            text =
                    "A read during an append sees all of the batch or none, with the last number and closed mark of that instant.",
            cause = "a batch becomes visible event by event, or the page and the log's state are read in two steps",
            phase = Phase.RACE)
    default void readersSeeWholeBatches(Race race) {
        race.check(Port.EVENTS, round -> {
            Stage stage = round.stage();
            String run = stage.id("r");
            int count = stage.oneIn(3) ? stage.manyEvents() : 3;

            round.readWhile(
                    writer -> {
                        writer.send(new EventCall.Append(round.id(), run, stage.batch(1, 2, round.bytes(), false)));
                        writer.send(new EventCall.Append(round.id(), run, stage.batch(3, count, 20, false)));
                        writer.send(new EventCall.Append(round.id(), run, stage.batch(3L + count, 1, 20, true)));
                    },
                    reader -> reader.openEndOf(round.id(), run));
        });
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-31",
            text = "A purge of events is one step to those who read or append beside it.",
            cause = "the purge removes runs, events and counters one after another, without the writers' lock",
            phase = Phase.RACE)
    default void eventPurgeIsAtomic(Race race) {
        race.check(Port.EVENTS, round -> {
            Stage stage = round.stage();
            List<String> runs = List.of(stage.id("a"), stage.id("b"), stage.id("c"));
            runs.forEach(
                    run -> round.first().send(new EventCall.Append(round.id(), run, stage.batch(1, 2, 20, false))));
            boolean appending = round.random().nextBoolean();

            round.readWhile(writer -> writer.send(new EventCall.Purge(round.id())), other -> {
                String run = runs.get(round.random().nextInt(runs.size()));
                long last = other.openEndOf(round.id(), run);
                if (appending) {
                    other.send(new EventCall.Append(round.id(), run, stage.batch(Math.max(0, last) + 1, 1, 20, false)));
                }
            });
        });
    }
}
