package dev.turnproof.benchmarks.goal;

import static java.util.Objects.requireNonNull;

import dev.turnproof.benchmarks.peer.BareSql;
import dev.turnproof.benchmarks.peer.SpringMemory;
import dev.turnproof.benchmarks.peer.SpringSessions;
import dev.turnproof.benchmarks.report.Plot;
import dev.turnproof.benchmarks.report.Target;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.Deltas;
import dev.turnproof.benchmarks.stage.EngineHistory;
import dev.turnproof.benchmarks.stage.History;
import dev.turnproof.benchmarks.stage.InstantModel;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.StoredHistory;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.stage.TurnWrites;
import dev.turnproof.benchmarks.timing.Effort;
import dev.turnproof.benchmarks.timing.Operation;
import dev.turnproof.benchmarks.timing.Stopwatch;
import dev.turnproof.engine.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Our store and engine, the peers and the floor on one PostgreSQL database, through one pool. */
public final class BesidePeers {
    private static final List<Integer> SIZES = List.of(10, 1_000, 10_000);

    private BesidePeers() {}

    public static void append(Bench bench) throws Exception {
        try (Site site = bench.stage().site(Backend.POSTGRESQL)) {
            Map<String, History.Source> sides = stores(site);
            for (int size : SIZES) {
                double[] millis = compare(bench, "Append a turn", size, sides, source -> source.appending(size));
                String name = "PostgreSQL: append a turn at " + Texts.count(size) + " messages, against ";
                bench.report().add(name + SpringSessions.NAME, millis[0], millis[2], "ms", Target.faster(2));
                bench.report().add(name + "one INSERT", millis[0], millis[3], "ms", Target.within(2));
            }
        }
    }

    public static void read(Bench bench) throws Exception {
        try (Site site = bench.stage().site(Backend.POSTGRESQL)) {
            Map<String, History.Source> sides = stores(site);
            for (int size : SIZES) {
                double[] millis = compare(bench, "Read the history", size, sides, source -> {
                    Operation reading = source.grown(size).reading(size);
                    site.analyze();
                    return reading;
                });
                if (size == 10_000) {
                    String name = "PostgreSQL: read 10,000 messages, against ";
                    bench.report().add(name + SpringSessions.NAME, millis[0], millis[2], "ms", Target.faster(2));
                    bench.report().add(name + SpringMemory.NAME, millis[0], millis[1], "ms", Target.faster(1));
                    bench.report().add(name + "one SELECT", millis[0], millis[3], "ms", Target.NONE);
                }
            }
        }
    }

    public static void turn(Bench bench) throws Exception {
        try (Site site = bench.stage().site(Backend.POSTGRESQL);
                Engine engine = InstantModel.engine(site.store()).build()) {
            var sides = new LinkedHashMap<String, History.Source>();
            sides.put(Plot.OURS, EngineHistory.in(engine, site.store()));
            sides.put(SpringMemory.CLIENT_NAME, new SpringMemory(site.pool()).chatClient());
            // A turn runs far more code than one statement does, so the compiler needs longer.
            Stopwatch.medians(
                    new Effort(0, 6, Duration.ofSeconds(1)), operations(sides, source -> source.appending(10)));
            for (int size : SIZES) {
                double[] millis = compare(bench, "A whole turn", size, sides, source -> source.appending(size));
                bench.report()
                        .add(
                                "PostgreSQL: a whole turn at " + Texts.count(size) + " messages, against "
                                        + SpringMemory.CLIENT_NAME,
                                millis[0],
                                millis[1],
                                "ms",
                                Target.faster(size == 10 ? 2 : 10));
            }
            floorOfTurn(bench, site, engine, requireNonNull(sides.get(SpringMemory.CLIENT_NAME)));
        }
    }

    private static void floorOfTurn(Bench bench, Site site, Engine engine, History.Source peer) throws Exception {
        double[] millis = Stopwatch.medians(
                bench.effort(),
                TurnWrites.in(engine, site.store()).appending(10),
                new BareSql(site.pool()).appending(10),
                peer.appending(10));
        String against = ", against " + SpringMemory.CLIENT_NAME + " at 10 messages";
        bench.report().add("PostgreSQL: a turn's two commits alone" + against, millis[0], millis[2], "ms", Target.NONE);
        bench.report().add("PostgreSQL: one INSERT" + against, millis[1], millis[2], "ms", Target.NONE);
    }

    /** Each of 64 threads is a run that commits every delta by itself, so nothing is gained by merging them. */
    public static void events(Bench bench) throws Exception {
        try (Site site = bench.stage().site(Backend.POSTGRESQL)) {
            var bare = new BareSql(site.pool());
            List<Operation> ours = Stream.generate(() -> Deltas.start(site.store()))
                    .limit(64)
                    .<Operation>map(run -> () -> run.add(1))
                    .toList();
            double[] rates = Stopwatch.rates(
                    new Effort(2, bench.effort().rounds(), Duration.ofMillis(700)),
                    List.of(ours, Stream.generate(bare::streaming).limit(64).toList()));
            bench.report()
                    .add(
                            "PostgreSQL: 64 runs streaming, against one INSERT a delta",
                            rates[0],
                            rates[1],
                            "deltas/s",
                            Target.more(2));
        }
    }

    private interface Work {
        Operation on(History.Source source) throws Exception;
    }

    private static Map<String, History.Source> stores(Site site) {
        var sides = new LinkedHashMap<String, History.Source>();
        sides.put(Plot.OURS, StoredHistory.in(site.store()));
        sides.put(SpringMemory.NAME, new SpringMemory(site.pool()));
        sides.put(SpringSessions.NAME, new SpringSessions(site.pool()));
        sides.put(BareSql.NAME, new BareSql(site.pool()));
        return sides;
    }

    private static double[] compare(Bench bench, String panel, int size, Map<String, History.Source> sides, Work work)
            throws Exception {
        double[] millis = Stopwatch.medians(bench.effort(), operations(sides, work));
        int side = 0;
        for (String name : sides.keySet()) {
            bench.report().plot().add(panel, name, size, millis[side++]);
        }
        return millis;
    }

    private static Operation[] operations(Map<String, History.Source> sides, Work work) throws Exception {
        var operations = new ArrayList<Operation>();
        for (History.Source source : sides.values()) {
            operations.add(work.on(source));
        }
        return operations.toArray(Operation[]::new);
    }
}
