package dev.turnproof.benchmarks.goal;

import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.benchmarks.report.Target;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.EngineHistory;
import dev.turnproof.benchmarks.stage.InstantModel;
import dev.turnproof.benchmarks.stage.Node;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.StoredHistory;
import dev.turnproof.benchmarks.timing.Effort;
import dev.turnproof.benchmarks.timing.Operation;
import dev.turnproof.benchmarks.timing.Stopwatch;
import dev.turnproof.client.RemoteSessions;
import dev.turnproof.engine.Engine;
import java.util.concurrent.atomic.AtomicInteger;

/** What the engine and the server add to the cost of a session of 10,000 messages. */
public final class LongSession {
    private static final int MESSAGES = 10_000;

    private final Bench bench;
    private final Site site;

    private LongSession(Bench bench, Site site) {
        this.bench = bench;
        this.site = site;
    }

    public static void measure(Bench bench, Backend backend) throws Exception {
        try (Site site = bench.stage().site(backend);
                Node node = Node.start(InstantModel.engine(site.store()));
                Engine uncached =
                        InstantModel.engine(site.store()).cacheBytes(0).build()) {
            var session = new LongSession(bench, site);
            session.read(node);
            session.rename(node);
            session.coldTurn(uncached);
        }
    }

    /** The engine keeps each text twice, for the model and for people, so its session is larger than the bare messages. */
    private void read(Node node) {
        SessionRepository port = site.store().sessions(Site.SCOPE);
        String whole = start(node, MESSAGES);
        String bare = StoredHistory.start(site.store(), MESSAGES).id();
        double[] millis = Stopwatch.medians(
                slowCalls(),
                () -> node.client().sessions().refresh(whole),
                () -> port.read(bare),
                () -> port.read(whole),
                () -> node.client().sessions().latest(whole, 25));
        String name = "read 10,000 messages over HTTP, against the store's read of ";
        add(name + "the messages alone", millis[0], millis[1], Target.within(3));
        add(name + "that session", millis[0], millis[2], Target.within(3));
        add("read the last 50 of them over HTTP, against all", millis[3], millis[0], Target.NONE);
    }

    private void rename(Node node) {
        double[] millis = Stopwatch.medians(bench.effort(), renaming(node, MESSAGES), renaming(node, 10));
        add("rename over HTTP at 10,000 messages, against 10", millis[0], millis[1], Target.within(1.5));
    }

    private void coldTurn(Engine uncached) throws Exception {
        double[] millis = Stopwatch.medians(
                slowCalls(),
                EngineHistory.in(uncached, site.store()).appending(MESSAGES),
                EngineHistory.start(uncached, site.store(), MESSAGES)::read);
        add("a turn at 10,000 messages with no cache, against one read", millis[0], millis[1], Target.within(1.5));
    }

    /** A slice holds only a few of these calls, so the compiler needs more rounds. */
    private Effort slowCalls() {
        Effort usual = bench.effort();
        return new Effort(4 * usual.warmUpRounds(), usual.rounds(), usual.slice());
    }

    private Operation renaming(Node node, int messages) {
        RemoteSessions sessions = node.client().sessions();
        String id = start(node, messages);
        var count = new AtomicInteger();
        return Operation.on(() -> sessions.get(id), seen -> sessions.rename(seen, "Name " + count.incrementAndGet()));
    }

    private String start(Node node, int messages) {
        return EngineHistory.start(node.engine(), site.store(), messages).id();
    }

    private void add(String what, double ours, double against, Target target) {
        bench.report().add(site.backend().title() + ": " + what, ours, against, "ms", target);
    }
}
