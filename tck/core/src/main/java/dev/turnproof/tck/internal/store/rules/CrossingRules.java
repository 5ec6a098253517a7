package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.Lives;
import dev.turnproof.tck.internal.store.plans.StoreRaces;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** Features that each work alone also work in pairs. */
public interface CrossingRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-60",
            since = 2,
            phase = Phase.VOLUME,
            text =
                    "A session is kept through every kind of write, for each pair of a size, a text, ids, a count, a twin and an interlude.",
            cause = "a second path for large, long or reloaded sessions that does not do all that the first does")
    default void sessionsUnderEveryPair(Lives lives) {
        lives.cross(Port.SESSIONS);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-40",
            since = 2,
            phase = Phase.VOLUME,
            text =
                    "A log is kept through every kind of write, for each pair of a size, a text, ids, a count, a twin and an interlude.",
            cause = "a second path for large, long or reloaded logs that does not do all that the first does")
    default void logsUnderEveryPair(Lives lives) {
        lives.cross(Port.EVENTS);
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-40",
            since = 2,
            phase = Phase.VOLUME,
            text =
                    "Artifacts are kept through every kind of write, for each pair of a size, a content, ids, a count, a twin and an interlude.",
            cause = "a second path for large, many or reloaded artifacts that does not do all that the first does")
    default void artifactsUnderEveryPair(Lives lives) {
        lives.cross(Port.ARTIFACTS);
    }

    @Tag("revision")
    @Rule(
            id = "REV-47",
            since = 2,
            phase = Phase.RACE,
            text = "Any write behaves beside any other call on its record as if one came first.",
            cause = "one kind of call does not take the lock that the others do")
    default void anyTwoCallsMayRace(StoreRaces races) {
        races.crossAll();
        races.crossWithItself();
    }
}
