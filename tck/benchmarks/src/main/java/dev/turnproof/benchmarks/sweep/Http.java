package dev.turnproof.benchmarks.sweep;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.stage.Deltas;
import dev.turnproof.benchmarks.stage.EngineHistory;
import dev.turnproof.benchmarks.stage.InstantModel;
import dev.turnproof.benchmarks.stage.Node;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.timing.Operation;
import dev.turnproof.client.RemoteArtifacts;
import dev.turnproof.client.RemoteRuns;
import dev.turnproof.client.RemoteSessions;
import dev.turnproof.engine.TurnResult;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Every route of the server, through the Java client. */
public final class Http {
    private final Sweep sweep;
    private final Node node;
    private final RemoteSessions sessions;
    private final RemoteRuns runs;

    private Http(Sweep sweep, Node node) {
        this.sweep = sweep;
        this.node = node;
        this.sessions = node.client().sessions();
        this.runs = node.client().runs();
    }

    public static void measure(Site site, Report report) throws Exception {
        try (Node node = Node.start(InstantModel.engine(site.store()))) {
            var http = new Http(new Sweep(site, report, "HTTP"), node);
            http.warmUp();
            http.sessions();
            http.runs();
            http.artifacts();
        }
    }

    /** The server and the JDK's client run a great deal of code, which the brief timings would find uncompiled. */
    private void warmUp() {
        String id = session(2).id();
        IntStream.range(0, 2_000).forEach(i -> sessions.refresh(id));
        IntStream.range(0, 100).forEach(i -> runs.follow(runs.send(id, Texts.message(i))));
    }

    private void sessions() {
        sweep.time("create", () -> sessions.create("A conversation"));
        var count = new AtomicInteger();
        for (int size : Sweep.HISTORIES) {
            String id = session(size).id();
            sweep.time("read" + Sweep.messages(size), () -> sessions.refresh(id));
            sweep.time(
                    "rename" + Sweep.messages(size),
                    Operation.on(
                            () -> sessions.get(id), seen -> sessions.rename(seen, "Name " + count.incrementAndGet())));
        }
        sweep.time("reset", Operation.on(() -> sessions.get(session(2).id()), sessions::reset));
        sweep.time("delete", Operation.consuming(() -> session(2).id(), sessions::delete));
        IntStream.range(0, 50).forEach(i -> session(0));
        sweep.time("a page of 50 sessions", () -> sessions.page(CatalogQuery.first(50)));
    }

    private void runs() {
        String longSession = session(Sweep.LONG_HISTORY).id();
        String huge = Texts.of(Sweep.MEGABYTE, 1);
        sweep.time(
                "send and follow",
                Operation.on(() -> session(0).id(), id -> runs.follow(runs.send(id, Texts.message(0)))));
        sweep.time(
                "send and follow" + Sweep.messages(Sweep.LONG_HISTORY),
                () -> runs.follow(runs.send(longSession, Texts.message(0))));
        sweep.time(
                "send and follow a prompt of 1 MiB",
                Operation.on(() -> session(0).id(), id -> runs.follow(runs.send(id, huge))));
        sweep.time("continue and follow", Operation.on(() -> session(2).id(), id -> runs.follow(runs.sendAgain(id))));
        Callable<TurnResult> parked =
                () -> node.engine().scope(Site.SCOPE).turns().submit(session(0).id(), InstantModel.ASK);
        sweep.time(
                "enqueue", Operation.on(parked, turn -> runs.enqueue(turn.run().sessionId(), Texts.message(0))));
        sweep.time(
                "answer and follow",
                Operation.on(
                        parked,
                        turn -> runs.follow(runs.answer(
                                turn.run(),
                                requireNonNull(turn.view().pending()).id(),
                                Answer.of("That one.")))));
        sweep.time("cancel", Operation.on(() -> runs.send(session(0).id(), InstantModel.HOLD), runs::cancel));
        RunRef run = Deltas.completed(sweep.site().store(), 20_000).run();
        sweep.time("events, a page of 1,000", () -> runs.events(run, 10_000));
        sweep.time("follow 20,000 events", () -> runs.follow(run));
    }

    private void artifacts() {
        RemoteArtifacts artifacts = node.client().artifacts();
        for (int size : Sweep.ARTIFACTS) {
            EngineHistory session = session(0);
            String artifact =
                    session.submit(InstantModel.SAVE + size).artifacts().get(0).artifactId();
            sweep.time("download an artifact" + Sweep.bytes(size), () -> artifacts.read(session.id(), artifact));
            sweep.time("list an artifact" + Sweep.bytes(size), () -> artifacts.list(session.id()));
        }
    }

    private EngineHistory session(int messages) {
        return EngineHistory.start(node.engine(), sweep.site().store(), messages);
    }
}
