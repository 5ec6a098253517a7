package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import java.io.DataOutputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** Stores that are right until something is large or there are many. */
final class VolumeFaults {
    private VolumeFaults() {}

    static void addTo(Faults faults) {
        faults.add("a session may be only 16,000,000 bytes")
                .caughtBy("HIST-51", "the packet is too large")
                .changingSessions(session -> {
                    requireAtMost(16_000_000, session.toBytes().length);
                    return session;
                });

        faults.add("history is a window of 10,000 messages")
                .caughtBy("HIST-52", "session.history has 10,000 items")
                .changingSessions(session -> Rewrite.history(session, items -> SoundPort.last(10_000, items)));

        faults.add("events are written with writeUTF")
                .from("langgraph4j/langgraph4j#183")
                .caughtBy("REPLAY-20", "UTFDataFormatException")
                .changingBatches(batch -> Io.unchecked(() -> {
                    for (StoredEvent event : batch.events()) {
                        new DataOutputStream(OutputStream.nullOutputStream()).writeUTF(event.encode());
                    }
                    return batch;
                }));

        faults.add("a page of events ends at 1 MiB")
                .caughtBy("REPLAY-20", "is missing at")
                .in(() -> new SoundEvents() {
                    @Override
                    List<StoredEvent> page(List<StoredEvent> after, int limit) {
                        return upToOneMebibyte(first(limit, after), StoredEvent::json);
                    }
                });

        faults.add("a batch may be only 10 MiB")
                .caughtBy("REPLAY-21", "the packet is too large")
                .changingBatches(batch -> {
                    requireAtMost(
                            10 << 20,
                            JsonArray.of(batch.events(), StoredEvent::json).toBytes().length);
                    return batch;
                });

        faults.add("a batch must fit 17 MiB with all but ASCII escaped")
                .caughtBy("REPLAY-21", "the packet is too large")
                .changingBatches(batch -> {
                    String json =
                            JsonArray.of(batch.events(), StoredEvent::json).toString();
                    requireAtMost(
                            17 << 20, json.chars().map(c -> c < 128 ? 1 : 6).sum());
                    return batch;
                });

        faults.add("the closed mark goes with a last part that is not full")
                .caughtMatching("TERM-07", "last \\d+00, open expected")
                .changingBatches(batch -> new EventBatch(
                        batch.events(), batch.close() && batch.events().size() % 500 != 0));

        faults.add("a log keeps its last 10,000 events")
                .caughtMatching("REPLAY-22", "events\\[0\\]\\.seq is \\d+, not")
                .changingEvents(events -> SoundPort.last(10_000, events));

        faults.add("a batch may have only 100 events")
                .caughtBy("REPLAY-22", "the packet is too large")
                .changingBatches(batch -> {
                    requireAtMost(100, batch.events().size());
                    return batch;
                });

        faults.add("a page ends with its segment of 512 events")
                .caughtBy("REPLAY-23", "-> 1..512, last 513")
                .in(() -> new SoundEvents() {
                    @Override
                    List<StoredEvent> page(List<StoredEvent> after, int limit) {
                        return first(limit, after).stream()
                                .filter(event ->
                                        (event.seq() - 1) / 512 == (after.get(0).seq() - 1) / 512)
                                .toList();
                    }
                });

        faults.add("a purge removes the first 1,000 runs")
                .caughtMatching("REPLAY-24", "run \"r1000\" of \"s\" -> 1, last 1, \\w+ expected: no events")
                .in(() -> new SoundEvents() {
                    @Override
                    public void purge(String id) {
                        var rest = new LinkedHashMap<>(logs(id));
                        logs(id).keySet().stream().limit(1_000).forEach(rest::remove);
                        put(id, rest);
                    }
                });

        faults.add("content that fills its last chunk loses it")
                .caughtBy("ART-20", "content is cut to 0 bytes")
                .changingContent(content -> content.length > 0 && content.length % (255 << 10) == 0
                        ? Arrays.copyOf(content, content.length - (255 << 10))
                        : content);

        faults.add("an artifact may be only 16 MiB")
                .caughtBy("ART-21", "the packet is too large")
                .changingContent(content -> {
                    requireAtMost(16 << 20, content.length);
                    return content;
                });

        faults.add("metadata is kept in headers of 2 KB")
                .caughtBy("ART-22", "the packet is too large")
                .in(() -> new SoundArtifacts() {
                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        requireAtMost(2_048, artifact.encode().length());
                        super.save(id, artifact, content);
                    }
                });

        faults.add("a list of artifacts ends at 1,000")
                .caughtBy("ART-23", "artifacts has 1,000 items")
                .changingArtifactLists(artifacts -> SoundPort.first(1_000, artifacts));

        faults.add("a page of sessions ends at 1 MiB")
                .caughtBy("CAT-30", "is missing at")
                .in(() -> new SoundSessions() {
                    @Override
                    CatalogPage page(CatalogQuery query, List<CatalogEntry> following) {
                        return super.page(query, upToOneMebibyte(following, CatalogEntry::toJson));
                    }
                });

        faults.add("a list scans the first 1,000 sessions")
                .caughtMatching("CAT-31", "page\\[\\d+\\] is \"s\\d+\", not \"(s999|s10\\d\\d|z-top)\"")
                .in(() -> new SoundSessions() {
                    @Override
                    Stream<CatalogEntry> entries() {
                        return super.entries().limit(1_000);
                    }
                });

        faults.add("a page has at most 100 sessions")
                .caughtBy("CAT-31", "page has 100 items")
                .changingQueries(query -> new CatalogQuery(
                        Math.min(100, query.limit()), query.cursor(), query.workspaceId(), query.archived()));

        faults.add("the revision stops at 255")
                .caughtBy("REV-30", "-> revision 255 expected: a revision above 255")
                .in(() -> new SoundSessions() {
                    @Override
                    long nextRevision(String id) {
                        return Math.min(255, super.nextRevision(id));
                    }
                });

        faults.add("only the last 100 tombstones are kept")
                .caughtBy("REV-30", "-> revision 1 expected: a revision above")
                .in(() -> keepingTombstones(100));

        faults.add("only the last 1,024 tombstones are kept")
                .caughtBy("CAT-31", "-> revision 1 expected: a revision above")
                .in(() -> keepingTombstones(1_024));
    }

    private static SoundSessions keepingTombstones(int most) {
        return new SoundSessions() {
            private final Deque<String> deleted = new ArrayDeque<>();

            @Override
            void remove(String id) {
                super.remove(id);
                deleted.add(id);
                if (deleted.size() > most) {
                    drop(deleted.remove());
                }
            }
        };
    }

    private static void requireAtMost(int limit, int size) {
        if (size > limit) {
            throw new StorageException("the packet is too large");
        }
    }

    private static <T> List<T> upToOneMebibyte(List<T> items, Function<T, Json> encode) {
        var bytes = new AtomicLong();
        return items.stream()
                .takeWhile(item -> bytes.getAndAdd(encode.apply(item).toBytes().length) < 1 << 20)
                .toList();
    }
}
