package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.field;

import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.internal.store.probe.LogProbe;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The sizes and counts at which backends change behaviour, and records of an exact size. */
final class Sizes {
    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;

    private Sizes() {}

    /** Just past 1,000 and 1,024, or at quick effort just past 100. */
    static int many(StoreProbe probe) {
        return probe.trial().effort().pick(105, 1_030, 5_100);
    }

    static List<Integer> upAndDown(StoreProbe probe) {
        probe.allow(Duration.ofSeconds(15));
        return upTo(
                probe,
                1_000,
                4 * KIB,
                8 * KIB + 1,
                33_000,
                64 * KIB - 1,
                64 * KIB,
                70_000,
                256 * KIB,
                410 * KIB,
                MIB + 1,
                4 * MIB + 1,
                2 * MIB + 9,
                300_000,
                9_000,
                600);
    }

    static List<Integer> aroundChunks(StoreProbe probe) {
        probe.allow(Duration.ofSeconds(15));
        return upTo(
                probe,
                57,
                58,
                255,
                256,
                KIB,
                2_001,
                4 * KIB,
                8_001,
                8 * KIB,
                32 * KIB,
                48 * KIB,
                64 * KIB - 1,
                64 * KIB,
                64 * KIB + 1,
                100_000,
                255 * KIB,
                256 * KIB,
                400 * KIB,
                1_000_000,
                MIB,
                MIB + 1,
                2 * MIB + 2,
                10 * MIB);
    }

    private static List<Integer> upTo(StoreProbe probe, int... sizes) {
        int most = probe.trial().effort().pick(410 * KIB, Integer.MAX_VALUE, Integer.MAX_VALUE);
        return IntStream.of(sizes).filter(size -> size <= most).boxed().toList();
    }

    /** A few sizes at which a store may take another path, where a refusal must change nothing either. */
    static boolean isOffloaded(int size) {
        return size == 410 * KIB || size == MIB + 1 || size == 10 * MIB;
    }

    /** Past the size at which stores move a record to a second place, as far as the limits let it be. */
    static int overflowing(StoreProbe probe) {
        probe.allow(Duration.ofSeconds(15));
        int limit = Math.min(probe.limits().recordBytes(), probe.limits().artifactBytes());
        return Math.min(limit, probe.trial().effort().pick(300_000, 1_100_000, 5 * MIB));
    }

    /** Falling sizes, each just past one at which stores begin to split a record into parts. */
    static List<Integer> fewerPartsThan(int size) {
        return IntStream.of(5 * MIB + 1, MIB + 1, 410 * KIB, 70_000)
                .filter(smaller -> smaller < size / 4)
                .boxed()
                .toList();
    }

    /** The limit itself, or at quick effort a step towards it. */
    static int largest(StoreProbe probe, int limit) {
        int size = Math.min(limit, probe.trial().effort().pick(2 * MIB, limit, limit));
        long needed = 10L * size;
        if (Runtime.getRuntime().maxMemory() < needed) {
            throw Undecided.inconclusive("The kit needs a heap of " + needed / MIB + " MiB for this rule. Raise -Xmx.");
        }
        probe.allow(Duration.ofSeconds(15 + size / MIB));
        probe.trial()
                .tried(
                        "size",
                        Show.count(size, "byte"),
                        size < limit ? List.of("the limit of " + Show.count(limit, "byte")) : List.of());
        return size;
    }

    /** A session whose encoding has exactly this many bytes, nearly all of them in one message. */
    static Session session(SessionProbe sessions, String name, int size) {
        return session(sessions, name, size, Texts::plain);
    }

    static Session session(SessionProbe sessions, String name, int size, BiFunction<Integer, Random, String> bulk) {
        Session empty = sessions.sample(name, field("history", message("")));
        String text = bulk.apply(
                size - empty.encode().length(), sessions.probe().trial().random());
        return SessionChange.apply(empty, field("history", message(text)));
    }

    private static JsonArray message(String text) {
        return JsonArray.of(Message.user(text).toJson());
    }

    /** The log's next events, whose array has at most this many bytes and hardly fewer. */
    static List<StoredEvent> events(LogProbe log, int count, int size) {
        return events(log, count, size, Texts::plain);
    }

    /** @param text gives a text of at most so many bytes */
    static List<StoredEvent> events(LogProbe log, int count, int size, BiFunction<Integer, Random, String> text) {
        StoreProbe probe = log.probe();
        return LongStream.rangeClosed(log.lastSeq() + 1, log.lastSeq() + count)
                .mapToObj(seq -> {
                    int room = (size - 1) / count
                            - 1
                            - Samples.event(seq, Json.of("")).encode().length();
                    return Samples.event(
                            seq, Json.of(text.apply(room, probe.trial().random())));
                })
                .toList();
    }

    static void storeOnEveryPort(StoreProbe probe, int size) {
        storeOnEveryPort(probe, "s", size);
    }

    static void storeOnEveryPort(StoreProbe probe, String name, int size) {
        if (probe.has(Port.SESSIONS)) {
            var sessions = new SessionProbe(probe);
            sessions.checkRead(sessions.create(session(sessions, name, size)));
        }
        if (probe.has(Port.EVENTS)) {
            var log = new LogProbe(probe).ofSession(name);
            log.append(events(log, 1, size));
            log.append(1);
            log.checkRead();
        }
        if (probe.has(Port.ARTIFACTS)) {
            var shelf = new ArtifactProbe(probe).ofSession(name);
            shelf.put("a", Bytes.random(size, probe.trial().random()));
            shelf.checkRead("a");
        }
    }

    static void restartIfDurable(StoreProbe probe) {
        if (probe.trial().claims().has(Capability.DURABLE)) {
            probe.restart();
        }
    }

    /** The log's next events, with nothing but their numbers. */
    static List<StoredEvent> bareEvents(LogProbe log, int count) {
        return LongStream.rangeClosed(log.lastSeq() + 1, log.lastSeq() + count)
                .mapToObj(seq -> new StoredEvent(JsonObject.EMPTY.with("seq", seq)))
                .toList();
    }
}
