package dev.turnproof.benchmarks.goal;

import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.store.Store;
import dev.turnproof.benchmarks.report.Target;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.Node;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.jdbc.JdbcStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** How long a delta takes to reach its reader while 1,000 runs each produce ten a second. */
public final class Delivery {
    private static final int RUNS = 1_000;
    private static final Duration WARM_UP = Duration.ofSeconds(10);

    private Delivery() {}

    /** With two nodes, every reader is connected to the node that does not run its turn. */
    public static void measure(Bench bench, int nodes) throws Exception {
        Duration measured = Duration.ofSeconds(bench.quick() ? 5 : 15);
        var model = new PacedModel(WARM_UP.plus(measured));
        var commits = new CommitTimes();
        try (Site site = bench.stage().site(Backend.POSTGRESQL);
                Node writer = Node.start(Engine.builder(model).store(commits.around(site.store())));
                HikariDataSource otherPool = site.newPool();
                Store other = JdbcStore.open(otherPool);
                Node reader = Node.start(Engine.builder(model).store(other));
                Readers readers =
                        new Readers((nodes == 1 ? writer : reader).server().uri())) {
            ScopedEngine engine = writer.engine().scope(Site.SCOPE);
            for (int i = 0; i < RUNS; i++) {
                readers.follow(engine.runs()
                        .send(Send.of(
                                engine.sessions().create("A stream").summary().id(), "Go on.")));
            }
            readers.awaitOpen();
            long from = model.start() + WARM_UP.toNanos();
            Delays delays = Delays.of(readers.drain(), commits, from, from + measured.toNanos());
            if (delays.deltas() != RUNS * PacedModel.PER_SECOND * measured.toSeconds()) {
                throw new IllegalStateException(
                        "only " + delays.deltas() + " deltas arrived, and the runs ended as " + delays.endings());
            }
            String name = "PostgreSQL: 1,000 runs at 10 deltas a second, " + (nodes == 1 ? "one node" : "two nodes")
                    + ", p99 from ";
            bench.report().add(name + "commit to SSE reader", p99(delays.fromCommit()), null, "ms", Target.under(50));
            bench.report().add(name + "model to SSE reader", p99(delays.fromModel()), null, "ms", Target.NONE);
        }
    }

    private static double p99(List<Long> nanos) {
        return nanos.stream().sorted().toList().get((int) Math.ceil(nanos.size() * 0.99) - 1) / 1e6;
    }

    /** The nanoseconds that each event, and each delta in it, took to arrive. */
    private record Delays(List<Long> fromCommit, List<Long> fromModel, Map<Payload, Integer> endings) {
        static Delays of(List<Readers.Arrival> arrivals, CommitTimes commits, long from, long until) {
            var delays = new Delays(new ArrayList<>(), new ArrayList<>(), new HashMap<>());
            for (Readers.Arrival arrival : arrivals) {
                RunEvent event = RunEvent.parse(arrival.data());
                if (event.terminal()) {
                    delays.endings.merge(event.payload(), 1, Integer::sum);
                } else if (event.payload() instanceof Payload.MessageDelta delta) {
                    long[] due = PacedModel.dueTimes(delta.text())
                            .filter(time -> time >= from && time < until)
                            .toArray();
                    LongStream.of(due).forEach(time -> delays.fromModel.add(arrival.nanos() - time));
                    if (due.length > 0) {
                        delays.fromCommit.add(arrival.nanos() - commits.of(event));
                    }
                }
            }
            return delays;
        }

        int deltas() {
            return fromModel.size();
        }
    }
}
