package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.probe.Races;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;

/** Calls that overlap. */
public interface RaceRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-320",
            text = "Simultaneous writes to different transcripts all succeed.",
            cause = "gap locks taken by deleting rows that do not exist, or a map or file that all transcripts share",
            phase = Phase.RACE)
    default void transcriptsAreIndependent(Races races) {
        races.areIndependent();
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-321",
            text = "Simultaneous appends are each kept once.",
            cause = "an append that loads the transcript, adds to it and saves it all",
            phase = Phase.RACE)
    default void appendsAreAllKept(Races races) {
        races.probe().require(Ability.APPEND);
        races.areAtomic((lane, key, version) -> List.of(races.write(Action.APPEND, key, 1)));
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-322",
            text = "Of simultaneous saves, one is kept whole.",
            cause = "a delete and inserts with no lock on the transcript, so that neither delete sees the other's rows",
            phase = Phase.RACE)
    default void savesDoNotMix(Races races) {
        races.probe().require(Ability.SAVE);
        races.areAtomic((lane, key, version) -> List.of(races.write(Action.SAVE, key, 2)));
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-323",
            text = "A load during a write gives the transcript from before it or after it.",
            cause = "a delete that is committed before the inserts, or a file that is overwritten in place",
            phase = Phase.RACE)
    default void loadsSeeWholeWrites(Races races) {
        for (Action way : races.probe().writes()) {
            races.areAtomic((lane, key, version) -> lane == 0
                    ? List.of(
                            races.write(way, key, way == Action.APPEND ? 1 : 3).with(version))
                    : Collections.nCopies(4, Call.of(Action.LOAD, key)));
        }
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-324",
            text = "A write or a load that overlaps a delete does not bring deleted messages back.",
            cause = "a call that writes back what it read before the delete",
            phase = Phase.RACE)
    default void deleteIsNotUndone(Races races) {
        TranscriptProbe store = races.probe();
        Action way = store.has(Ability.APPEND) ? Action.APPEND : Action.SAVE;
        var turns = new AtomicInteger();
        Races.Plan plan = (lane, key, version) -> List.of(
                lane == 0
                        ? Call.of(Action.DELETE, key)
                        : lane > 1 || turns.incrementAndGet() % 4 == 0
                                ? Call.of(Action.LOAD, key)
                                : races.write(way, key, 1));
        if (store.has(Ability.CREATE)) {
            races.leaveNothing(plan);
        } else {
            races.areAtomic(plan);
        }
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-325",
            text = "Simultaneous writes to one transcript raise no database error.",
            cause = "a deadlock or a duplicate key that reaches the caller",
            phase = Phase.RACE)
    default void writersDoNotFail(Races races) {
        for (Action way : races.probe().writes()) {
            races.doNotFail(
                    (lane, key, version) -> List.of(races.write(way, key, 1).with(version)));
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-326",
            text = "Of a conditional save and a simultaneous write, neither is lost.",
            cause = "a version that is checked in one step and written in another",
            phase = Phase.RACE)
    default void conditionalSaveIsAtomic(Races races) {
        races.probe().require(Ability.VERSIONS);
        for (Action rival : races.probe().writes()) {
            races.areAtomic((lane, key, version) -> List.of(
                    races.write(lane == 0 ? Action.SAVE_IF : rival, key, 1).with(version)));
        }
    }
}
