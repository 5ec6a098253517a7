package dev.turnproof.tck.store.rules;

import static dev.turnproof.tck.store.call.Reply.ALREADY_EXISTS;
import static dev.turnproof.tck.store.call.Reply.revisionConflict;
import static dev.turnproof.tck.store.call.Reply.sequenceConflict;
import static dev.turnproof.tck.store.probe.Change.archived;
import static dev.turnproof.tck.store.probe.Change.inWorkspace;
import static dev.turnproof.tck.store.probe.Change.pinned;
import static dev.turnproof.tck.store.probe.Change.updatedAt;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.tck.check.Rounds;
import dev.turnproof.tck.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.store.probe.Log;
import dev.turnproof.tck.store.probe.Probe;
import dev.turnproof.tck.store.probe.Records;
import dev.turnproof.tck.store.probe.Sessions;
import dev.turnproof.tck.store.probe.Shelf;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Nothing changes when there are many sessions, writes, events, runs, artifacts or scopes. */
public interface CountRules extends Contract {
    @Tag("catalog")
    @Rule(
            id = "CAT-31",
            text = "Lists stay whole beyond a thousand sessions, and find the few that match among them.",
            cause = "a backend's own page of 100 or 1,000 is taken for everything, or the limit is capped",
            phase = Phase.VOLUME)
    default void manySessions(Sessions sessions) {
        Probe probe = sessions.probe();
        int count = Sizes.many(probe);
        String workspace = probe.id("w");
        sessions.create("a-rare", updatedAt(-count), archived(), inWorkspace(workspace));
        for (int i = 0; i < count; i++) {
            sessions.create("s" + i, updatedAt(-(i * 37 % 101)));
        }
        sessions.create("z-rare", updatedAt(-count), archived(), inWorkspace(workspace));
        sessions.create("z-top", pinned());

        sessions.checkList();
        sessions.checkWalk(CatalogQuery.first(1).withArchived(true));
        sessions.checkWalk(CatalogQuery.first(2).withWorkspace(workspace));
    }

    @Tag("revision")
    @Rule(
            id = "REV-30",
            text =
                    "Revisions go on rising through a thousand writes to one session, and are not forgotten after many deletes.",
            cause =
                    "a narrow counter, revisions compared as text, or a compaction that loses the newest write or old tombstones",
            phase = Phase.VOLUME)
    default void manyWrites(Sessions sessions) {
        Probe probe = sessions.probe();
        var deleted = sessions.update(sessions.update(sessions.create("deleted")));
        sessions.delete(deleted);
        var stored = sessions.create("s");
        for (int i = 0; i < Sizes.many(probe); i++) {
            var previous = stored;
            stored = i % 50 > 44 ? sessions.append(stored) : sessions.update(stored);
            if (i < 130 || i % 16 == 0) {
                sessions.checkRead(stored);
                sessions.tryDelete("s", previous.revision()).is(revisionConflict(stored.revision()));
            }
        }
        sessions.delete(stored);
        IntStream.range(0, Sizes.many(probe) / 4).forEach(i -> sessions.delete(sessions.create("passing" + i)));
        Sizes.restartIfDurable(probe);

        sessions.create("deleted");
        sessions.create("s");
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-22",
            text = "A batch may have thousands of events, a log keeps them all, and a purge removes them all.",
            cause = "a limit on statements, parameters or items in one write, or a capped stream",
            phase = Phase.VOLUME)
    default void manyEvents(Log log) {
        Probe probe = log.probe();
        probe.allow(Duration.ofSeconds(30));
        int largest = Math.min(
                probe.trial().effort().pick(1_100, 11_000, 33_000),
                probe.limits().recordBytes() / 120);
        for (int count : List.of(26, 101, largest)) {
            log.append(Math.min(count, largest));
        }
        // Numbers past 16 bits and five digits are worth reaching only where that is quick.
        var more = new Rounds(
                0,
                probe.trial().effort().pick(0, 9, 9),
                Duration.ofMillis(probe.trial().effort().pick(0, 600, 60_000)));
        while (more.next()) {
            log.append(largest);
        }
        log.appendAndClose(1);
        log.checkRead(995, 10);
        log.checkRead(1, Limits.EVENT_PAGE - 1);
        probe.checkRecords();
        long last = log.lastSeq();
        log.purge();

        log.checkRead(last - 1, 1);
        log.append(1);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-23",
            text = "A log stays whole through a thousand small appends, and a refused large batch stores nothing.",
            cause = "a segment or bucket that rolls over wrongly, or a batch written in parts",
            phase = Phase.VOLUME)
    default void manyAppends(Log log) {
        Probe probe = log.probe();
        for (int i = 0; i < Sizes.many(probe); i++) {
            log.append(i % 100 == 99 ? 3 : 1);
        }
        long last = log.lastSeq();
        log.tryAppend(last - 20, 120, true).is(sequenceConflict(last));
        Sizes.restartIfDurable(probe);
        for (int border : List.of(16, 32, 50, 64, 100, 128, 256, 500, 512, 1_000, 1_024)) {
            log.checkRead(border - 1, 2);
            log.checkRead(border, 2);
        }

        log.append(1);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-24",
            text = "A purge removes all of a session's runs, even beyond a thousand.",
            cause = "the purge deletes one page or one batch of keys",
            phase = Phase.VOLUME)
    default void manyRuns(Log log) {
        IntStream.range(0, Sizes.many(log.probe()))
                .forEach(i -> log.ofRun("r" + i).appendAndClose(1));
        log.probe().checkRecords();
        log.purge();

        log.probe().checkRecords();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-23",
            text = "A list gives, and a purge removes, all of a session's artifacts, even beyond a thousand.",
            cause = "a backend's own page of 100 or 1,000 is taken for everything",
            phase = Phase.VOLUME)
    default void manyArtifacts(Shelf shelf) {
        int count = Sizes.many(shelf.probe());
        IntStream.range(0, count).forEach(i -> shelf.put("a" + (count - i)));
        shelf.tryPut(shelf.sample("a" + count)).is(ALREADY_EXISTS);
        shelf.tryPut(shelf.sample("a1")).is(ALREADY_EXISTS);
        shelf.checkList();
        shelf.purge();

        shelf.probe().checkEverything();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-50",
            text = "Many scopes stay apart.",
            cause = "scopes share buckets, or a cache of them evicts what was not yet saved",
            phase = Phase.VOLUME)
    default void manyScopes(Probe probe) {
        IntStream.range(0, Sizes.many(probe) / 8)
                .forEach(i -> Records.in(probe.inNewScope()).write());

        probe.checkEverything();
    }
}
