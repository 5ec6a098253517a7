package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.archived;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;
import static dev.turnproof.tck.internal.store.call.SessionChange.updatedAt;
import static dev.turnproof.tck.internal.store.call.StoreReply.ALREADY_EXISTS;
import static dev.turnproof.tck.internal.store.call.StoreReply.revisionConflict;
import static dev.turnproof.tck.internal.store.call.StoreReply.sequenceConflict;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.internal.store.probe.LogProbe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;

/** Nothing changes when there are many sessions, writes, events, runs, artifacts or scopes. */
public interface CountRules extends Contract {
    @Tag("catalog")
    @Rule(
            id = "CAT-31",
            text =
                    "Lists stay whole beyond a thousand sessions, find the few that match among them, and follow as most are deleted.",
            cause =
                    "a backend's own page of 100 or 1,000 is taken for everything, the limit is capped, or an index loses entries as it shrinks",
            phase = Phase.VOLUME)
    default void manySessions(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        int count = Math.max(Sizes.many(probe), Limits.CATALOG_PAGE) + 10;
        String workspace = probe.id("w");
        sessions.create("a-rare", updatedAt(-count), archived(), inWorkspace(workspace));
        for (var more = new Rounds(
                        count,
                        2 * count,
                        Duration.ofMillis(probe.trial().effort().pick(0, 700, 0)));
                more.next(); ) {
            sessions.create("s" + more.index(), updatedAt(-(more.index() * 37 % 101)));
        }
        sessions.create("z-rare", updatedAt(-count), archived(), inWorkspace(workspace));
        sessions.create("z-top", pinned());

        sessions.checkList();
        sessions.checkWalk(CatalogQuery.first(1).withArchived(true));
        sessions.checkWalk(CatalogQuery.first(2).withWorkspace(workspace));
        Edits.thinOut(sessions);
    }

    @Tag("revision")
    @Rule(
            id = "REV-30",
            text =
                    "Revisions go on rising through a thousand writes to one session, and are not forgotten after many deletes.",
            cause =
                    "a narrow counter, revisions compared as text, or a compaction that loses the newest write or old tombstones",
            phase = Phase.VOLUME)
    default void manyWrites(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        var bystanders = Bystanders.in(probe);
        var stored = sessions.create("s");
        bystanders.visitFromAnotherInstance();
        for (int i = 0; i < Sizes.many(probe); i++) {
            var previous = stored;
            stored = i % 50 > 44 ? sessions.append(stored) : sessions.update(stored);
            if (i < 130 || i % 16 == 0) {
                sessions.checkRead(stored);
                sessions.tryDelete("s", previous.revision()).is(revisionConflict(stored.revision()));
            }
        }
        // A run of one kind of write reaches counts that a mix of kinds resets.
        var appended = sessions.create("appended");
        for (int i = 0; i < Sizes.many(probe) && i * 400 < probe.limits().recordBytes(); i++) {
            appended = sessions.append(appended);
        }
        bystanders.visitFromAnotherInstance();
        sessions.delete(stored);
        // CAT-31 looks for a forgotten revision after the full count of deletes.
        IntStream.range(0, Math.min(Sizes.many(probe), 130))
                .forEach(i -> sessions.delete(sessions.create("passing" + i)));
        bystanders.visitFromAnotherInstance();
        Sizes.restartIfDurable(probe);

        bystanders.check();
        sessions.create("s");
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-22",
            text = "A batch may have thousands of events, a log keeps them all, and a purge removes them all.",
            cause = "a limit on statements, parameters or items in one write, or a capped stream",
            phase = Phase.VOLUME)
    default void manyEvents(LogProbe log) {
        StoreProbe probe = log.probe();
        probe.allow(Duration.ofSeconds(30));
        int fitting = probe.limits().recordBytes() / 20;
        int large = Math.min(probe.trial().effort().pick(1_100, 11_000, 33_000), fitting);
        log.append(26);
        log.append(101);
        long start = System.nanoTime();
        log.append(Sizes.bareEvents(log, large));
        // Counts past 16 bits and five digits would take minutes on a store that is slow with this many.
        if (Duration.ofNanos(System.nanoTime() - start).toMillis()
                < probe.trial().effort().pick(0, 400, 20_000)) {
            log.append(Sizes.bareEvents(log, Math.min(23_000, fitting)));
            log.append(Sizes.bareEvents(log, Math.min(66_000, fitting)));
            Sizes.restartIfDurable(probe);
        }
        log.appendAndClose(1);
        long last = log.lastSeq();
        probe.trial().tried(Show.count(last, "event"));
        log.checkRead(1, Limits.EVENT_PAGE - 1);
        LongStream.of(0, 995, 9_500, 32_500, 65_000, 99_500, last - 900)
                .filter(after -> after >= 0 && after < last)
                .forEach(after -> log.checkRead(after, Limits.EVENT_PAGE));
        log.purge();

        log.checkRead(last - 1, 1);
        log.append(1);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-23",
            text = "A log stays whole through a thousand small appends, and a refused large batch stores nothing.",
            cause =
                    "a segment or bucket that rolls over wrongly, a compaction that loses closed marks, or a batch written in parts",
            phase = Phase.VOLUME)
    default void manyAppends(LogProbe log) {
        StoreProbe probe = log.probe();
        var bystanders = Bystanders.in(probe);
        for (int i = 0; i < Sizes.many(probe); i++) {
            log.append(i % 100 == 99 ? 3 : 1);
            if (i == 0 || i == Sizes.many(probe) - 1) {
                bystanders.visitFromAnotherInstance();
            }
        }
        long last = log.lastSeq();
        log.tryAppend(last - 20, 120, true).is(sequenceConflict(last));
        Sizes.restartIfDurable(probe);
        for (int border : List.of(16, 32, 50, 64, 100, 128, 256, 500, 512, 1_000, 1_024)) {
            log.checkRead(border - 1, 2);
            log.checkRead(border, 2);
        }

        log.append(1);
        bystanders.check();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-24",
            text = "A purge removes all of a session's runs, even beyond a thousand.",
            cause = "the purge deletes one page or one batch of keys",
            phase = Phase.VOLUME)
    default void manyRuns(LogProbe log) {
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
    default void manyArtifacts(ArtifactProbe shelf) {
        int count = Sizes.many(shelf.probe());
        var bystanders = Bystanders.in(shelf.probe());
        for (int put = 1; put <= count; put++) {
            shelf.put("a" + (count + 1 - put));
            if (put == 1 || put == count) {
                bystanders.visitFromAnotherInstance();
            }
            // The backend's last page is then exactly full.
            if (List.of(100, 128, 1_000, 1_024).contains(put)) {
                shelf.checkList();
            }
        }
        shelf.tryPut(shelf.sample("a" + count)).is(ALREADY_EXISTS);
        shelf.tryPut(shelf.sample("a1")).is(ALREADY_EXISTS);
        shelf.checkList();
        Sizes.restartIfDurable(shelf.probe());
        shelf.checkList();
        bystanders.check();
        shelf.purge();

        shelf.probe().checkEverything();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-50",
            text = "Many scopes stay apart.",
            cause = "scopes share buckets, or a cache of them evicts what was not yet saved",
            phase = Phase.VOLUME)
    default void manyScopes(StoreProbe probe) {
        IntStream.range(0, Sizes.many(probe) / 8)
                .forEach(i -> Records.in(probe.inNewScope()).write());

        probe.checkEverything();
    }

    @Tag("revision")
    @Rule(
            id = "REV-31",
            text = "The store goes on working after hundreds of refusals of each kind.",
            cause = "a refusal leaks a connection, a lock or a file handle",
            phase = Phase.VOLUME)
    default void manyRefusals(StoreProbe probe) {
        var open = new Records(probe, probe.id("open")).write();
        var closed = new Records(probe, probe.id("closed")).write().change().remove(Port.SESSIONS);
        for (int i = 0; i < Sizes.many(probe) * 2 / 7; i++) {
            open.provokeRefusals();
            closed.change();
        }

        open.change().check();
    }
}
