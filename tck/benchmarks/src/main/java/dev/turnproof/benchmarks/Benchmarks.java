package dev.turnproof.benchmarks;

import dev.turnproof.benchmarks.goal.Bench;
import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.Stage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code tck/benchmarks/run} starts, in the root of the project. A missed target is no error, and a failed row is. */
public final class Benchmarks {
    private static final Path OUTPUT = Path.of("tck", "benchmarks", "target");

    private Benchmarks() {}

    public static void main(String[] arguments) throws IOException {
        var words = new ArrayList<>(List.of(arguments));
        boolean quick = words.remove("--quick");
        List<Row> rows;
        try {
            rows = Row.select(words, quick);
        } catch (IllegalArgumentException e) {
            System.err.println("usage: run [--quick] [PART-OF-A-NAME...]\n" + e.getMessage());
            System.exit(2);
            return;
        }
        if (!Stage.offers(Backend.MARIADB)) {
            System.err.println("MariaDB is left out: install it, or set TURNPROOF_TEST_MARIADB_URL.");
        }
        System.exit(run(rows, quick) ? 0 : 1);
    }

    private static boolean run(List<Row> rows, boolean quick) throws IOException {
        var system = ManagementFactory.getOperatingSystemMXBean();
        System.err.printf(
                Locale.ROOT,
                "Java %s, %d processors, load %.1f%n",
                Runtime.version(),
                system.getAvailableProcessors(),
                system.getSystemLoadAverage());
        var report = new Report(System.err);
        var failed = new ArrayList<String>();
        try (var stage = new Stage(OUTPUT)) {
            for (Row row : rows) {
                long start = System.nanoTime();
                try {
                    row.measurement().take(new Bench(stage, quick, report));
                } catch (Exception e) {
                    failed.add(row.name());
                    System.getLogger(Benchmarks.class.getName())
                            .log(System.Logger.Level.ERROR, row.name() + " failed", e);
                }
                report.write(OUTPUT);
                System.err.printf(
                        Locale.ROOT,
                        "%s took %.0f s, load %.1f%n",
                        row.name(),
                        (System.nanoTime() - start) / 1e9,
                        system.getSystemLoadAverage());
            }
        }
        System.out.println("\n" + report.table()
                + "\nWrote results.json, results.md, operations.md and history-length.svg to " + OUTPUT);
        failed.forEach(name -> System.out.println("Failed: " + name));
        return failed.isEmpty();
    }
}
