package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.field;
import static dev.turnproof.tck.internal.store.call.SessionChange.named;
import static dev.turnproof.tck.internal.store.call.StoreReply.ALREADY_EXISTS;
import static dev.turnproof.tck.internal.store.call.StoreReply.revisionConflict;
import static dev.turnproof.tck.internal.store.call.StoreReply.sequenceConflict;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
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
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Records of any size up to the limits are kept whole. */
public interface SizeRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-50",
            text =
                    "A session is kept whole as it grows past the sizes at which backends change behaviour, and as it shrinks again.",
            cause =
                    "a column or item limit such as 4,000 bytes, 64 KiB, 400 KB or 1 MiB, or chunks left over from a larger value",
            phase = Phase.VOLUME)
    default void sessionsOfAnySize(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        String id = sessions.create("s").id();
        for (int size : Sizes.upAndDown(probe)) {
            var current = probe.held().session(probe.scope(), id).stored().orElseThrow();
            probe.unlessDeclined(() -> {
                var stored = sessions.update(current, Sizes.session(sessions, "s", size));
                if (Sizes.isOffloaded(size)) {
                    sessions.tryUpdate(Sizes.session(sessions, "s", size), current.revision())
                            .is(revisionConflict(stored.revision()));
                    sessions.tryCreate(Sizes.session(sessions, "s", size)).is(ALREADY_EXISTS);
                }

                sessions.checkRead(stored);
            });
        }
        probe.unlessDeclined(() -> sessions.checkRead(sessions.create(Sizes.session(sessions, "created", 1_100_000))));
        Json large = Sizes.session(sessions, "appended", 1_100_000).json().array("history");
        probe.unlessDeclined(
                () -> sessions.checkRead(sessions.append(sessions.create("appended"), field("history", large))));
    }

    @Tag("history")
    @Rule(
            id = "HIST-51",
            text =
                    "A session may be as large as the limit, which quick effort tries only up to 2 MiB, and a smaller one may take its id after a delete.",
            cause = "a limit on a packet, a document or a column just below that, or parts that a delete leaves",
            phase = Phase.VOLUME)
    default void largestSession(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        int size = Sizes.largest(probe, probe.limits().recordBytes());

        var stored = sessions.create(Sizes.session(sessions, "s", size));
        Sizes.restartIfDurable(probe);
        sessions.checkRead(stored);
        for (int smaller : Sizes.fewerPartsThan(size)) {
            sessions.delete(stored);
            stored = sessions.create(Sizes.session(sessions, "s", smaller));
            sessions.checkRead(stored);
        }
        var last = stored;
        probe.unlessDeclined(() -> sessions.update(last, Sizes.session(sessions, "s", size, Texts::partlyChinese)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-52",
            text = "A session's lists may have many thousands of items.",
            cause = "a cap or a window on the history, or positions sorted as text",
            phase = Phase.VOLUME)
    default void longListsAreKept(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        probe.allow(Duration.ofSeconds(30));
        int count = probe.trial().effort().pick(1_100, 11_000, 70_000);
        var items = JsonArray.of(IntStream.range(0, count).boxed().toList(), i -> JsonObject.EMPTY.with("n", i));

        probe.unlessDeclined(() -> {
            var stored = sessions.create("s", field("history", items), field("messages", items));
            sessions.checkRead(sessions.append(stored, field("turns", items)));
        });
    }

    @Tag("history")
    @Rule(
            id = "HIST-53",
            text = "The fields beside a session's lists may be large, in every kind of write and read.",
            cause = "only the lists get room to grow, or a large head is kept elsewhere and one path forgets that",
            phase = Phase.VOLUME)
    default void largeHeadsAreKept(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        probe.allow(Duration.ofSeconds(15));
        Random random = probe.trial().random();
        Consumer<StoredSession> check = stored -> {
            sessions.checkRead(stored);
            sessions.checkHead("s");
            sessions.checkList();
        };
        probe.unlessDeclined(() -> {
            var stored = sessions.create("s", field("notes", Texts.plain(1_100_000, random)));
            check.accept(stored);
            stored = sessions.append(stored, named(Texts.plain(1_100_000, random)));
            check.accept(stored);
            check.accept(sessions.append(stored));
        });
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-20",
            text = "Events of any size are kept whole, and a page is not cut short by its size.",
            cause = "a column or item limit, or a backend that pages by bytes",
            phase = Phase.VOLUME)
    default void eventsOfAnySize(LogProbe log) {
        StoreProbe probe = log.probe();
        for (int size : Sizes.upAndDown(probe)) {
            probe.unlessDeclined(() -> {
                var rival = new EventBatch(Sizes.events(log, 1, Sizes.isOffloaded(size) ? size : 200), false);
                log.append(Sizes.events(log, 1, size));
                log.tryAppend(rival).is(sequenceConflict(log.lastSeq()));
            });
        }

        log.checkRead();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-21",
            text =
                    "A batch of one event or many may be as large as the limit, which quick effort tries only up to 2 MiB, and a page may be larger still.",
            cause =
                    "a limit on a packet, a transaction or a document just below that, or text that grows as it is escaped",
            phase = Phase.VOLUME)
    default void largestBatch(LogProbe log) {
        int size = Sizes.largest(log.probe(), log.probe().limits().recordBytes());
        log.append(Sizes.events(log, 1, size));
        Sizes.restartIfDurable(log.probe());
        log.checkRead();
        for (int smaller : Sizes.fewerPartsThan(size)) {
            log.purge();
            log.append(Sizes.events(log, 1, smaller));
            log.checkRead();
        }
        log.purge();
        log.probe().unlessDeclined(() -> log.append(Sizes.events(log, 64, size, Texts::partlyChinese)));
        log.append(Sizes.events(log, 1, size / 4));
        log.append(1);

        log.checkRead();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-20",
            text = "Content of any size is kept whole, at and around the borders of chunks.",
            cause = "a column limit, a lost last chunk, or chunks sorted as text",
            phase = Phase.VOLUME)
    default void artifactsOfAnySize(ArtifactProbe shelf) {
        StoreProbe probe = shelf.probe();
        Random random = probe.trial().random();
        for (int size : Sizes.aroundChunks(probe)) {
            probe.unlessDeclined(() -> {
                String id = shelf.put("a" + size, Bytes.random(size, random))
                        .artifact()
                        .id();
                if (Sizes.isOffloaded(size)) {
                    shelf.tryPut(probe.samples().artifact(id, Bytes.random(size, random)))
                            .is(ALREADY_EXISTS);
                }
            });
        }

        probe.checkEverything();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-21",
            text =
                    "An artifact may be as large as the limit, which quick effort tries only up to 2 MiB, and a smaller one may take its id after a purge.",
            cause = "a limit on a packet, a document or a line, or parts that a purge leaves",
            phase = Phase.VOLUME)
    default void largestArtifact(ArtifactProbe shelf) {
        StoreProbe probe = shelf.probe();
        int size = Sizes.largest(probe, probe.limits().artifactBytes());
        shelf.put("a", Bytes.random(size, probe.trial().random()));
        Sizes.restartIfDurable(probe);
        shelf.checkRead("a");
        for (int smaller : Sizes.fewerPartsThan(size)) {
            shelf.purge();
            shelf.put("a", Bytes.random(smaller, probe.trial().random()));
            shelf.checkRead("a");
        }
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-22",
            text = "An artifact's metadata may be large.",
            cause = "metadata is kept in headers or in a short column",
            phase = Phase.VOLUME)
    default void largeMetadataIsKept(ArtifactProbe shelf) {
        StoreProbe probe = shelf.probe();
        for (int i = 0; i < probe.trial().effort().pick(3, 18, 80); i++) {
            var metadata = JsonObject.EMPTY.with(
                    "notes",
                    Texts.plain(
                            i < 2 ? 3_000 + 6_000 * i : 70_000, probe.trial().random()));
            String name = "a" + i;
            probe.unlessDeclined(() -> shelf.put(name, metadata, new byte[1]));
        }

        probe.checkEverything();
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-30",
            text = "A page is not cut short by the size of its sessions or of their names.",
            cause = "a backend that pages by bytes",
            phase = Phase.VOLUME)
    default void pagesOfLargeSessions(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        for (int i = 0; i < probe.trial().effort().pick(4, 20, 200); i++) {
            var large = sessions.sample(
                    "s" + i, named(Texts.plain(70_000, probe.trial().random())));
            probe.unlessDeclined(() -> sessions.create(large));
        }

        sessions.checkList();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-20",
            text = "Large records survive a restart, and so do the small ones written after them.",
            cause = "a length field or a line buffer that is too small when the store is read from disk",
            phase = Phase.VOLUME)
    default void largeRecordsSurviveARestart(StoreProbe probe) {
        probe.trial().require(Capability.DURABLE);
        probe.allow(Duration.ofSeconds(15));
        for (int size : List.of(70_000, probe.trial().effort().pick(300_000, 2_200_000, 9_000_000))) {
            probe.ifItWorks(part -> {
                Sizes.storeOnEveryPort(part, size);
                new Records(part, part.id("later")).write().check();
            });
        }
        probe.restart();

        probe.checkEverything();
    }
}
