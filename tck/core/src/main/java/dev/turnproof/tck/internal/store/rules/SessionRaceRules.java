package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.RaceRole;
import dev.turnproof.tck.internal.store.plans.StoreRaces;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Calls on one session that overlap behave as if they came one at a time. */
public interface SessionRaceRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-40",
            text = "Of simultaneous updates at one revision, exactly one succeeds.",
            cause =
                    "the revision is checked and the session written in two steps, or under a lock that only one process sees",
            phase = Phase.RACE)
    default void oneUpdateWins(StoreRaces races) {
        List<RaceRole> writes = List.of(RaceRole.UPDATE, RaceRole.APPEND);
        races.cross(writes, writes);
    }

    @Tag("revision")
    @Rule(
            id = "REV-41",
            text = "Of simultaneous creates of one id, exactly one succeeds.",
            cause = "the store looks for the id and then inserts, or lets a duplicate-key error escape",
            phase = Phase.RACE)
    default void oneCreateWins(StoreRaces races) {
        List<RaceRole> creates = List.of(RaceRole.CREATE, RaceRole.CREATE_AND_DELETE);
        races.cross(creates, creates);
    }

    @Tag("revision")
    @Rule(
            id = "REV-42",
            text = "A delete that races with an update, a delete or a create has one outcome.",
            cause = "the delete checks and removes in two steps, or records the last revision afterwards",
            phase = Phase.RACE)
    default void deleteRacesCleanly(StoreRaces races) {
        races.cross(
                List.of(RaceRole.DELETE),
                List.of(RaceRole.UPDATE, RaceRole.DELETE, RaceRole.CREATE, RaceRole.WRITE_STALE));
    }

    @Tag("revision")
    @Rule(
            id = "REV-43",
            text =
                    "A read or a list during a write sees the old session or the new one, whole and with its own revision.",
            cause = "a file is overwritten in place, or a session is replaced in several steps",
            phase = Phase.RACE)
    default void readersSeeWholeSessions(StoreRaces races) {
        races.cross(List.of(RaceRole.CHURN), List.of(RaceRole.READ, RaceRole.LIST));
    }
}
