package dev.turnproof.benchmarks.sweep;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.store.Store;
import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.stage.Deltas;
import dev.turnproof.benchmarks.stage.EngineHistory;
import dev.turnproof.benchmarks.stage.InstantModel;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.timing.Operation;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.Runs;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.Sessions;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.subscription.RunListener;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** The engine's sessions, turns, runs and artifacts, called in Java. */
public final class Library {
    private final Sweep sweep;
    private final Store store;
    private final Engine engine;
    private final ScopedEngine scoped;

    private Library(Sweep sweep, Engine engine) {
        this.sweep = sweep;
        this.store = sweep.site().store();
        this.engine = engine;
        this.scoped = engine.scope(Site.SCOPE);
    }

    public static void measure(Site site, Report report) throws Exception {
        try (Engine engine = InstantModel.engine(site.store()).build()) {
            var library = new Library(new Sweep(site, report, "Engine"), engine);
            library.turns();
            library.sessions();
            library.runs();
            library.artifacts();
            library.longLife();
        }
    }

    private void turns() throws Exception {
        try (Engine uncached = InstantModel.engine(store).cacheBytes(0).build();
                Engine tracing = InstantModel.engine(store)
                        .stateRoot(sweep.site().folder().resolve("state"))
                        .build()) {
            for (int size : Sweep.HISTORIES) {
                sweep.time(
                        "submit" + Sweep.messages(size),
                        EngineHistory.in(engine, store).appending(size));
                sweep.time(
                        "submit with no cache" + Sweep.messages(size),
                        EngineHistory.in(uncached, store).appending(size));
                sweep.time(
                        "require with no cache" + Sweep.messages(size),
                        EngineHistory.start(uncached, store, size)::read);
            }
            sweep.time(
                    "submit with a trace file", EngineHistory.in(tracing, store).appending(10));
        }
        String huge = Texts.of(Sweep.MEGABYTE, 1);
        sweep.time("submit a prompt of 1 MiB", Operation.on(() -> session(0), session -> session.submit(huge)));
        sweep.time("continueTurn", Operation.on(() -> session(2).id(), scoped.turns()::continueTurn));
        sweep.time(
                "submit until a question",
                Operation.on(() -> session(0).id(), id -> scoped.turns().submit(id, InstantModel.ASK)));
        sweep.time(
                "answer",
                Operation.on(
                        () -> scoped.turns()
                                .submit(session(0).id(), InstantModel.ASK)
                                .reply(Answer.of("That one.")),
                        scoped.turns()::answer));
    }

    private void sessions() {
        Sessions sessions = scoped.sessions();
        sweep.time("create", () -> sessions.create("A conversation"));
        var count = new AtomicInteger();
        for (int size : Sweep.HISTORIES) {
            String id = session(size).id();
            sweep.time("require" + Sweep.messages(size), () -> sessions.require(id));
            // Pin, archive and updateSettings are the same edit with another field.
            sweep.time("rename" + Sweep.messages(size), () -> sessions.rename(id, "Name " + count.incrementAndGet()));
            sweep.time(
                    "reset" + Sweep.messages(size),
                    Operation.on(() -> session(size).id(), sessions::reset));
        }
        String id = session(2).id();
        sweep.time("lease", () -> sessions.lease(id));
        sweep.time("delete after 1 turn", Operation.consuming(() -> session(2).id(), sessions::delete));
    }

    private void runs() {
        Runs runs = scoped.runs();
        sweep.time(
                "send with a request id, and await",
                Operation.on(
                        () -> Send.of(session(0).id(), Texts.message(0))
                                .withRequestId(UUID.randomUUID().toString()),
                        send -> scoped.turns().await(runs.send(send))));
        sweep.time("cancel", Operation.on(() -> runs.send(Send.of(session(0).id(), InstantModel.HOLD)), runs::cancel));
        for (int queued : List.of(0, 200)) {
            var busy = new AtomicReference<>("");
            var added = new AtomicInteger();
            sweep.time(
                    "enqueue behind " + queued + " prompts",
                    Operation.on(
                            () -> {
                                if (added.getAndIncrement() % Math.max(5, queued / 2) == 0) {
                                    busy.set(parked(queued));
                                }
                                return Send.of(requireNonNull(busy.get()), Texts.message(0));
                            },
                            runs::enqueue));
        }
        RunRef run = Deltas.completed(store, 20_000).run();
        sweep.time("events, a page of 1,000", () -> runs.events(run, 10_000, Limits.EVENT_PAGE));
        sweep.time("subscribe to 20,000 events", () -> replay(run));
    }

    private void artifacts() {
        for (int size : Sweep.ARTIFACTS) {
            sweep.time(
                    "submit with a tool that saves" + Sweep.bytes(size).substring(1),
                    Operation.on(() -> session(0), session -> session.submit(InstantModel.SAVE + size)));
            EngineHistory session = session(0);
            String artifact =
                    session.submit(InstantModel.SAVE + size).artifacts().get(0).artifactId();
            sweep.time(
                    "read an artifact" + Sweep.bytes(size),
                    () -> scoped.artifacts().read(session.id(), artifact).orElseThrow());
            sweep.time(
                    "list an artifact" + Sweep.bytes(size),
                    () -> scoped.artifacts().list(session.id()));
        }
    }

    /** Five hundred real turns, each with its log, fill the default context window. */
    private void longLife() {
        EngineHistory session = session(0);
        IntStream.range(0, 500).forEach(turn -> session.submit(Texts.message(turn)));
        try (Engine narrow = InstantModel.engine(store)
                .contextWindow(Model.DEFAULT_CONTEXT_WINDOW)
                .build()) {
            var crowded = new EngineHistory(narrow.scope(Site.SCOPE), session.id());
            sweep.timeOnce(
                    "submit that compacts 500 turns",
                    Operation.on(crowded::read, unused -> crowded.submit(Texts.message(0))));
        }
        String archive =
                scoped.sessions().require(session.id()).archives().get(0).id();
        sweep.time(
                "readArchive",
                () -> scoped.artifacts().readArchive(session.id(), archive).orElseThrow());
        sweep.timeOnce("delete after 500 turns", Operation.consuming(session::id, scoped.sessions()::delete));
    }

    private EngineHistory session(int messages) {
        return EngineHistory.start(engine, store, messages);
    }

    private String parked(int queued) {
        String id = session(0).id();
        scoped.turns().submit(id, InstantModel.ASK);
        IntStream.range(0, queued).forEach(i -> scoped.runs().enqueue(Send.of(id, Texts.message(i))));
        return id;
    }

    private int replay(RunRef run) throws Exception {
        var seen = new AtomicInteger();
        var ended = new CompletableFuture<Integer>();
        scoped.runs().subscribe(run, 0, new RunListener() {
            @Override
            public void onEvents(List<RunEvent> events) {
                seen.addAndGet(events.size());
            }

            @Override
            public void onEnd() {
                ended.complete(seen.get());
            }

            @Override
            public void onError(RuntimeException error) {
                ended.completeExceptionally(error);
            }
        });
        return ended.get(1, TimeUnit.MINUTES);
    }
}
