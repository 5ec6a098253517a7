package dev.turnproof.benchmarks.sweep;

import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.timing.Effort;
import dev.turnproof.benchmarks.timing.Operation;
import dev.turnproof.benchmarks.timing.Stopwatch;
import java.util.List;

/** Times operations on one store, each under the name of the way in. */
record Sweep(Site site, Report report, String surface) {
    static final int LONG_HISTORY = 10_000;
    static final int MEGABYTE = 1 << 20;
    static final int BIG_ARTIFACT = 16 * MEGABYTE;
    static final List<Integer> HISTORIES = List.of(10, LONG_HISTORY);
    static final List<Integer> ARTIFACTS = List.of(1 << 10, BIG_ARTIFACT);

    static String messages(int count) {
        return ", " + Texts.count(count) + " messages";
    }

    static String bytes(int count) {
        return count < MEGABYTE ? ", " + (count >> 10) + " KiB" : ", " + (count >> 20) + " MiB";
    }

    void time(String name, Operation operation) {
        note(name, Stopwatch.medians(Effort.BRIEF, operation)[0]);
    }

    /** For an operation that takes seconds, or whose input does. */
    void timeOnce(String name, Operation operation) {
        note(name, Stopwatch.once(operation));
    }

    private void note(String name, double millis) {
        report.operation(surface + ": " + name, site.backend(), millis);
    }
}
