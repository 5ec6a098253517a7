package dev.turnproof.benchmarks;

import dev.turnproof.benchmarks.goal.Bench;
import dev.turnproof.benchmarks.goal.BesidePeers;
import dev.turnproof.benchmarks.goal.Delivery;
import dev.turnproof.benchmarks.goal.Growth;
import dev.turnproof.benchmarks.goal.LongSession;
import dev.turnproof.benchmarks.goal.OnDisk;
import dev.turnproof.benchmarks.goal.Replay;
import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.Stage;
import dev.turnproof.benchmarks.sweep.Agents;
import dev.turnproof.benchmarks.sweep.Commands;
import dev.turnproof.benchmarks.sweep.Crowd;
import dev.turnproof.benchmarks.sweep.Http;
import dev.turnproof.benchmarks.sweep.Library;
import dev.turnproof.benchmarks.sweep.Ports;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something to measure, under the name that selects it.
 *
 * @param inQuick whether a quick run with no filter includes it
 */
record Row(String name, boolean inQuick, Measurement measurement) {
    interface Measurement {
        void take(Bench bench) throws Exception;
    }

    private interface Surface {
        void measure(Site site, Report report) throws Exception;
    }

    /** Those whose name holds one of the words. */
    static List<Row> select(List<String> words, boolean quick) {
        List<Row> all = all();
        for (String word : words) {
            if (all.stream().noneMatch(row -> row.name.contains(word))) {
                throw new IllegalArgumentException("no row has \"" + word + "\" in its name; the rows are "
                        + all.stream().map(Row::name).collect(Collectors.joining(", ")));
            }
        }
        return all.stream()
                .filter(row ->
                        words.isEmpty() ? row.inQuick || !quick : words.stream().anyMatch(row.name::contains))
                .toList();
    }

    private static List<Row> all() {
        var rows = new ArrayList<>(List.of(
                new Row("append/postgresql", true, BesidePeers::append),
                new Row("read/postgresql", true, BesidePeers::read),
                new Row("turn/postgresql", true, BesidePeers::turn),
                new Row("append/file", true, OnDisk::append),
                new Row("size/file", true, OnDisk::size),
                new Row("events/postgresql", true, BesidePeers::events),
                new Row("replay/postgresql", true, Replay::measure),
                new Row("delivery/one-node", true, bench -> Delivery.measure(bench, 1)),
                new Row("delivery/two-nodes", true, bench -> Delivery.measure(bench, 2)),
                new Row("commands", true, bench -> Commands.alone(bench.report()))));
        for (Backend backend : Stream.of(Backend.values()).filter(Stage::offers).toList()) {
            if (backend != Backend.MEMORY) {
                rows.add(new Row(
                        "growth/" + backend.word(),
                        inQuick(backend),
                        bench -> Growth.measure(bench, backend, large -> Crowd.measure(large, bench.report()))));
            }
            if (inQuick(backend)) {
                rows.add(new Row("long/" + backend.word(), true, bench -> LongSession.measure(bench, backend)));
            }
            rows.add(sweep("store", backend, Ports::measure));
            rows.add(sweep("engine", backend, Library::measure));
            rows.add(sweep("http", backend, Http::measure));
            rows.add(sweep("agents", backend, Agents::measure));
            if (backend != Backend.MEMORY) {
                rows.add(sweep("serve", backend, Commands::serve));
            }
        }
        return rows;
    }

    private static boolean inQuick(Backend backend) {
        return backend == Backend.FILE || backend == Backend.POSTGRESQL;
    }

    private static Row sweep(String name, Backend backend, Surface surface) {
        return new Row("sweep/" + name + "/" + backend.word(), inQuick(backend), bench -> {
            try (Site site = bench.stage().site(backend)) {
                surface.measure(site, bench.report());
            }
        });
    }
}
