package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.RaceRole;
import dev.turnproof.tck.internal.store.plans.StoreRaces;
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
    default void oneAppendWins(StoreRaces races) {
        List<RaceRole> appends = List.of(RaceRole.APPEND_EVENTS, RaceRole.CLOSE);
        races.cross(appends, appends);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-10",
            text = "Nothing gets into a log after its closing append, however close behind.",
            cause = "the log is closed in a second step after the append",
            phase = Phase.RACE)
    default void nothingFollowsTheClose(StoreRaces races) {
        races.cross(List.of(RaceRole.CLOSE), List.of(RaceRole.APPEND_BEHIND));
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-30",
            text =
                    "A read during an append sees all of the batch or none, with the last number and closed mark of that instant.",
            cause = "a batch becomes visible event by event, or the page and the log's state are read in two steps",
            phase = Phase.RACE)
    default void readersSeeWholeBatches(StoreRaces races) {
        races.cross(List.of(RaceRole.GROW_LOG), List.of(RaceRole.READ_EVENTS));
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-31",
            text = "A purge of events is one step to those who read or append beside it.",
            cause = "the purge removes runs, events and counters one after another, without the writers' lock",
            phase = Phase.RACE)
    default void eventPurgeIsAtomic(StoreRaces races) {
        races.cross(List.of(RaceRole.PURGE_EVENTS), List.of(RaceRole.READ_EVENTS, RaceRole.READ_AND_APPEND));
    }
}
