package dev.turnproof.benchmarks.sweep;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.stage.Deltas;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.StoredHistory;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.timing.Operation;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Every call of the three store ports. */
public final class Ports {
    private Ports() {}

    public static void measure(Site site, Report report) throws Exception {
        var sweep = new Sweep(site, report, "Store");
        sessions(sweep, site.store());
        events(sweep, site.store());
        artifacts(sweep, site.store().artifacts(Site.SCOPE));
    }

    private static void sessions(Sweep sweep, Store store) throws Exception {
        SessionRepository sessions = store.sessions(Site.SCOPE);
        for (int size : Sweep.HISTORIES) {
            String messages = Sweep.messages(size);
            StoredHistory held = StoredHistory.start(store, size);
            sweep.time("create" + messages, Operation.on(() -> StoredHistory.session(size), sessions::create));
            sweep.time("read" + messages, held.reading(size));
            sweep.time("readHead" + messages, () -> sessions.readHead(held.id()));
            sweep.time(
                    "update" + messages,
                    Operation.on(
                            () -> sessions.read(held.id()).orElseThrow(),
                            stored -> sessions.update(stored.session(), stored.revision())));
            sweep.time(
                    "delete" + messages,
                    Operation.consuming(
                            () -> StoredHistory.start(store, size),
                            made -> sessions.delete(made.id(), made.revision())));
        }
        String huge = Texts.of(Sweep.MEGABYTE, 1);
        Callable<StoredHistory> fresh = () -> StoredHistory.start(store, 0);
        sweep.time("append a turn", StoredHistory.in(store).appending(1_000));
        sweep.time("append two messages of 1 MiB", Operation.consuming(fresh, made -> made.addTurn(huge, huge)));
        StoredHistory heavy = fresh.call();
        heavy.addTurn(huge, huge);
        sweep.time("read two messages of 1 MiB", heavy::read);
        IntStream.range(0, Limits.CATALOG_PAGE).forEach(i -> StoredHistory.start(store, 0));
        sweep.time("list 200 sessions", () -> sessions.list(CatalogQuery.first(Limits.CATALOG_PAGE)));
    }

    private static void events(Sweep sweep, Store store) {
        EventLog log = store.events(Site.SCOPE);
        var run = new RunRef(UUID.randomUUID().toString(), UUID.randomUUID().toString());
        var first = new EventBatch(List.of(Deltas.event(run, 1)), false);
        sweep.time(
                "append a run's first event",
                Operation.consuming(
                        () -> UUID.randomUUID().toString(), runId -> log.append(run.sessionId(), runId, first)));
        Deltas open = Deltas.start(store);
        sweep.time("append 1 event", () -> open.add(1));
        sweep.time("append 1,000 events", () -> open.add(1_000));
        Deltas longRun = Deltas.completed(store, 20_000);
        var random = new Random(1);
        for (int limit : List.of(1, Limits.EVENT_PAGE)) {
            sweep.time(
                    "read " + Texts.count(limit) + " of 20,000 events",
                    () -> log.read(longRun.key(), longRun.run().runId(), random.nextInt(19_000), limit));
        }
        for (int events : List.of(10, 10_000)) {
            sweep.time(
                    "purge " + Texts.count(events) + " events",
                    Operation.consuming(() -> Deltas.completed(store, events).key(), log::purge));
        }
    }

    private static void artifacts(Sweep sweep, ArtifactRepository artifacts) {
        for (int size : Sweep.ARTIFACTS) {
            byte[] content = Texts.noise(size);
            Supplier<String> put = () -> {
                String session = UUID.randomUUID().toString();
                artifacts.put(session, named("a"), content);
                return session;
            };
            String held = put.get();
            sweep.time(
                    "put an artifact" + Sweep.bytes(size),
                    Operation.consuming(
                            () -> {
                                artifacts.purge("again");
                                return "again";
                            },
                            session -> artifacts.put(session, named("a"), content)));
            sweep.time(
                    "read an artifact" + Sweep.bytes(size),
                    () -> artifacts.read(held, "a").orElseThrow());
            sweep.time("purge an artifact" + Sweep.bytes(size), Operation.consuming(put::get, artifacts::purge));
        }
        var count = new AtomicInteger();
        Runnable another = () -> artifacts.put("crowded", named("a" + count.incrementAndGet()), Texts.noise(1 << 10));
        IntStream.range(0, 500).forEach(i -> another.run());
        sweep.time("list 500 artifacts", () -> artifacts.list("crowded"));
        sweep.time("put an artifact beside 500", Operation.consuming(() -> another, Runnable::run));
    }

    private static Artifact named(String id) {
        return new Artifact(JsonObject.EMPTY.with("id", id).with("mediaType", "application/octet-stream"));
    }
}
