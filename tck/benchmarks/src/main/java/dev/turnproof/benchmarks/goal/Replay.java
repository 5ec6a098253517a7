package dev.turnproof.benchmarks.goal;

import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.benchmarks.peer.BareSql;
import dev.turnproof.benchmarks.report.Target;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.Deltas;
import dev.turnproof.benchmarks.stage.InstantModel;
import dev.turnproof.benchmarks.stage.Node;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.timing.Effort;
import dev.turnproof.benchmarks.timing.Stopwatch;
import java.time.Duration;

/** A finished run, from PostgreSQL through the server and the Java client into the reducer. */
public final class Replay {
    private static final int EVENTS = 100_000;

    private Replay() {}

    public static void measure(Bench bench) throws Exception {
        try (Site site = bench.stage().site(Backend.POSTGRESQL);
                Node node = Node.start(InstantModel.engine(site.store()))) {
            Deltas whole = Deltas.completed(site.store(), EVENTS);
            Deltas tenth = Deltas.completed(site.store(), EVENTS / 10);
            site.analyze();
            double[] millis = Stopwatch.medians(
                    new Effort(4, bench.effort().rounds(), Duration.ofMillis(250)),
                    () -> replay(node, whole.run(), EVENTS),
                    () -> BareSql.rowsOf(site.pool(), whole),
                    () -> replay(node, tenth.run(), EVENTS / 10));
            String name = "PostgreSQL: replay 100,000 events over HTTP, against ";
            bench.report().add(name + "reading the rows", millis[0], millis[1], "ms", Target.within(3));
            bench.report().add(name + "ten replays of 10,000", millis[0], 10 * millis[2], "ms", Target.within(1.5));
        }
    }

    private static String replay(Node node, RunRef run, int events) {
        ActiveTurn view = node.client().runs().follow(run);
        if (view.cursor(run.runId()) != events) {
            throw new IllegalStateException("the replay stopped at event " + view.cursor(run.runId()));
        }
        return view.text();
    }
}
