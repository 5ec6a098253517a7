package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.internal.transcript.probe.TranscriptRaces;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Calls that overlap. */
public interface TranscriptRaceRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-320",
            text = "Simultaneous writes to different transcripts all succeed.",
            cause = "gap locks taken by deleting rows that do not exist, or a map or file that all transcripts share",
            phase = Phase.RACE)
    default void transcriptsAreIndependent(TranscriptRaces races) {
        races.areIndependent();
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-321",
            text = "Simultaneous appends are each kept once.",
            cause = "an append that loads the transcript, adds to it and saves it all",
            phase = Phase.RACE)
    default void appendsAreAllKept(TranscriptRaces races) {
        races.probe().require(Ability.APPEND);
        races.areAtomic(List.of(Action.APPEND), List.of(Action.APPEND));
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-322",
            text = "Of simultaneous saves, one is kept whole.",
            cause = "a delete and inserts with no lock on the transcript, so that neither delete sees the other's rows",
            phase = Phase.RACE)
    default void savesDoNotMix(TranscriptRaces races) {
        races.probe().require(Ability.SAVE);
        races.areAtomic(List.of(Action.SAVE), List.of(Action.SAVE));
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-323",
            text = "A load during a write gives the transcript from before it or after it.",
            cause = "a delete that is committed before the inserts, or a file that is overwritten in place",
            phase = Phase.RACE)
    default void loadsSeeWholeWrites(TranscriptRaces races) {
        races.areAtomic(races.probe().ways(), List.of(Action.LOAD));
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-324",
            text = "A write or a load that overlaps a delete does not bring deleted messages back.",
            cause = "a call that writes back what it read before the delete",
            phase = Phase.RACE)
    default void deleteIsNotUndone(TranscriptRaces races) {
        races.areAtomic(
                List.of(Action.DELETE), List.of(races.probe().has(Ability.APPEND) ? Action.APPEND : Action.SAVE));
        races.areAtomic(List.of(Action.DELETE), SampleEntries.join(races.probe().ways(), List.of(Action.LOAD)));
    }

    @Checks(Guarantee.ATOMIC_CALLS)
    @Tag("revision")
    @Rule(
            id = "REV-325",
            text = "Simultaneous writes to one transcript raise no database error.",
            cause = "a deadlock or a duplicate key that reaches the caller",
            phase = Phase.RACE)
    default void writersDoNotFail(TranscriptRaces races) {
        races.doNotFail();
    }

    @Tag("revision")
    @Rule(
            id = "REV-326",
            text = "Of a conditional save and a simultaneous write, neither is lost.",
            cause = "a version that is checked in one step and written in another",
            phase = Phase.RACE)
    default void conditionalSaveIsAtomic(TranscriptRaces races) {
        races.probe().require(Ability.VERSIONS);
        races.areAtomic(List.of(Action.SAVE_IF), races.probe().ways());
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-303",
            since = 2,
            phase = Phase.RACE,
            text = "A list is right after simultaneous first writes and deletes of different transcripts.",
            cause = "an index of ids that is read, changed and written back under the lock of one transcript")
    default void listSurvivesSimultaneousWrites(TranscriptRaces races) {
        races.keepTheListRight();
    }
}
