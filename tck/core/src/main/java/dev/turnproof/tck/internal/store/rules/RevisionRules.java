package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.archived;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.named;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;
import static dev.turnproof.tck.internal.store.call.SessionChange.updatedAt;
import static dev.turnproof.tck.internal.store.call.StoreReply.ALREADY_EXISTS;
import static dev.turnproof.tck.internal.store.call.StoreReply.NOT_FOUND;
import static dev.turnproof.tck.internal.store.call.StoreReply.revisionConflict;
import static dev.turnproof.tck.internal.store.call.StoreReply.sequenceConflict;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.SequenceShape;
import dev.turnproof.tck.internal.store.plans.StoreSequences;
import dev.turnproof.tck.internal.store.probe.EditRoute;
import dev.turnproof.tck.internal.store.probe.LogProbe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Writers that do not hold the current revision get a conflict. */
public interface RevisionRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-01",
            text = "Every write gives a higher revision, however fast they come.",
            cause = "revisions come from a clock, or a write forgets to raise it")
    default void revisionsRise(SessionProbe sessions) {
        var stored = sessions.create("s");
        for (int write = 0; write < 12; write++) {
            stored = sessions.update(stored, updatedAt(-write));
        }

        sessions.checkRead(stored);
    }

    @Tag("revision")
    @Rule(
            id = "REV-02",
            text = "An update with a stale revision is refused and changes nothing.",
            cause =
                    "the update ignores the revision, or its refusal is not the typed conflict with the stored revision")
    default void staleUpdateIsRefused(SessionProbe sessions) {
        var first = sessions.create("s");
        var second = sessions.update(first, named("newer"));

        sessions.tryUpdate(sessions.sample("s", named("stale")), first.revision())
                .is(revisionConflict(second.revision()));
        sessions.checkRead("s");
    }

    @Tag("revision")
    @Rule(
            id = "REV-03",
            text = "A delete with a stale revision is refused and changes nothing.",
            cause = "the delete ignores the revision")
    default void staleDeleteIsRefused(SessionProbe sessions) {
        var first = sessions.create("s");
        var second = sessions.update(first);

        sessions.tryDelete("s", first.revision()).is(revisionConflict(second.revision()));
        sessions.checkRead("s");
    }

    @Tag("revision")
    @Rule(
            id = "REV-04",
            text = "A revision that is too high is a conflict too.",
            cause = "the check is 'at least' instead of 'equal', or compares only 32 bits")
    default void higherRevisionIsRefused(SessionProbe sessions) {
        long revision = sessions.create("s").revision();
        for (long wrong :
                List.of(revision + 1, revision + 1_000, revision + (1L << 32), revision * 10, (1L << 53) - 1)) {
            if (wrong != revision && wrong < 1L << 53) {
                sessions.tryUpdate(sessions.sample("s"), wrong).is(revisionConflict(revision));
                sessions.tryDelete("s", wrong).is(revisionConflict(revision));
            }
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-05",
            text = "Zero or a negative number does not mean any revision.",
            cause = "zero or -1 switches the check off")
    default void zeroIsNoWildcard(SessionProbe sessions) {
        long revision = sessions.create("s").revision();
        for (long wrong : List.of(0L, -1L)) {
            sessions.tryUpdate(sessions.sample("s"), wrong).is(revisionConflict(revision));
            sessions.tryDelete("s", wrong).is(revisionConflict(revision));
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-06",
            text = "Creating an id that exists is refused and changes nothing, even with the same content.",
            cause = "create is an upsert, or passes a repeat off as success")
    default void createIsOnlyOnce(SessionProbe sessions) {
        var first = sessions.create("s");
        sessions.tryCreate(first.session()).is(ALREADY_EXISTS);
        sessions.tryCreate(sessions.sample("s", inWorkspace(sessions.probe().id("w"))))
                .is(ALREADY_EXISTS);
        sessions.checkRead("s");
        sessions.update(first, archived());

        sessions.tryCreate(sessions.sample("s")).is(ALREADY_EXISTS);
    }

    @Tag("revision")
    @Rule(
            id = "REV-07",
            text = "Updating or deleting a session that never existed answers not_found and creates nothing.",
            cause = "update is an upsert, or no rows changed is taken for a conflict or for success")
    default void missingSessionIsNotFound(SessionProbe sessions) {
        for (long revision : List.of(1L, 0L)) {
            sessions.tryUpdate(sessions.sample("s"), revision).is(NOT_FOUND);
            sessions.tryDelete("s", revision).is(NOT_FOUND);
            sessions.create("other" + revision);
        }

        sessions.checkRead("s");
        sessions.create("s");
    }

    @Tag("revision")
    @Rule(
            id = "REV-08",
            text = "A deleted session cannot be updated or deleted again.",
            cause = "a tombstone is taken for the session")
    default void deletedSessionIsNotFound(SessionProbe sessions) {
        var stored = sessions.create("s");
        sessions.delete(stored);
        for (long revision : List.of(stored.revision(), stored.revision() + 1)) {
            sessions.tryUpdate(sessions.sample("s"), revision).is(NOT_FOUND);
            sessions.tryDelete("s", revision).is(NOT_FOUND);
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-09",
            text = "Revisions go on rising across delete and create, so an old holder cannot write to the new session.",
            cause = "the counter goes with the row, or is the highest among the surviving rows")
    default void revisionsOutliveDelete(SessionProbe sessions) {
        var stored = sessions.create("s");
        for (int life = 0; life < 4; life++) {
            var last = life == 2 ? stored : sessions.update(sessions.update(stored));
            sessions.delete(last);
            if (life == 1) {
                sessions.delete(sessions.create("other"));
                new Records(sessions.probe(), last.id()).remove();
            }
            stored = sessions.create("s");

            sessions.tryUpdate(sessions.sample("s"), last.revision()).is(revisionConflict(stored.revision()));
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-10",
            text = "An update that changes nothing is still a write, and still needs the current revision.",
            cause = "unchanged content is skipped, or the revision is a hash of it")
    default void sameContentIsAWrite(SessionProbe sessions) {
        for (EditRoute route : EditRoute.values()) {
            var first = sessions.create("by-" + route);

            var second = sessions.edit(route, first);
            sessions.tryRepeat(route, first.session(), first.revision()).is(revisionConflict(second.revision()));
            var third = sessions.update(second);
            sessions.tryRepeat(route, third.session(), second.revision()).is(revisionConflict(third.revision()));
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-11",
            text = "Append is refused exactly where update is.",
            cause = "the fast path has a check of its own, or none")
    default void appendChecksTheRevision(SessionProbe sessions) {
        sessions.tryAppend(sessions.sample("s"), 1).is(NOT_FOUND);
        var first = sessions.create("s");
        var second = sessions.append(first);
        for (long wrong : List.of(first.revision(), 0L, second.revision() + 1)) {
            sessions.tryAppend(sessions.sample("s"), wrong).is(revisionConflict(second.revision()));
        }

        var third = sessions.append(second);
        sessions.checkRead(third);
        sessions.delete(third);
        sessions.tryAppend(sessions.sample("s"), third.revision()).is(NOT_FOUND);
    }

    @Tag("revision")
    @Rule(
            id = "REV-12",
            text = "A refusal leaves the revision, the lists and the store's locks as they were.",
            cause = "the store writes before it checks, or does not roll back or unlock")
    default void refusalsLeaveNoTrace(SessionProbe sessions) {
        var first = sessions.create("s");
        var second = sessions.update(first);
        var intruder = sessions.sample("s", pinned(), archived(), updatedAt(9));
        // More refusals than a small pool has connections to leak.
        for (int round = 0; round < 12; round++) {
            sessions.tryCreate(intruder).is(ALREADY_EXISTS);
            sessions.tryUpdate(intruder, first.revision()).is(revisionConflict(second.revision()));
            sessions.tryDelete("s", first.revision()).is(revisionConflict(second.revision()));
            sessions.tryUpdate(sessions.sample("missing"), second.revision()).is(NOT_FOUND);
        }
        sessions.probe().checkEverything();

        sessions.checkRead(sessions.update(second));
    }

    @Tag("revision")
    @Rule(
            id = "REV-13",
            text = "A write to one session leaves the revision of another valid.",
            cause = "one revision serves the whole scope")
    default void revisionsArePerSession(SessionProbe sessions) {
        var one = sessions.create("one");
        sessions.delete(sessions.update(sessions.create("other")));
        sessions.checkRead(one);

        sessions.delete(sessions.update(one));
    }

    @Tag("revision")
    @Rule(
            id = "REV-14",
            text = "An append to a log must start right after its last number, and a refusal names that number.",
            cause = "the store allows gaps or overlaps, or numbers the events itself")
    default void appendMustFollow(LogProbe log) {
        log.append(2);
        log.append(1);
        for (long firstSeq : List.of(5L, 3L, 2L, 1L, 4L + (1L << 32))) {
            log.tryAppend(firstSeq, 1, false).is(sequenceConflict(3));
            log.tryAppend(firstSeq, 3, false).is(sequenceConflict(3));
        }
        log.checkRead();

        log.append(3);
    }

    @Tag("revision")
    @Rule(id = "REV-15", text = "A new log starts at 1.", cause = "the check is skipped while the log is empty")
    default void newLogStartsAtOne(LogProbe log) {
        log.tryAppend(2, 1, false).is(sequenceConflict(0));
        log.tryAppend(7, 2, true).is(sequenceConflict(0));
        log.checkRead();

        log.append(1);
    }

    @Tag("revision")
    @Rule(
            id = "REV-16",
            text = "Any sequence of session calls answers as the model of the contract does.",
            cause = "an earlier write leaves something behind that a later call trips over",
            phase = Phase.PROPERTY)
    default void sessionsFollowTheModel(StoreSequences sequences) {
        sequences.check(SequenceShape.of(Port.SESSIONS));
    }
}
