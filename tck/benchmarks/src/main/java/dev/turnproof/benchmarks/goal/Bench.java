package dev.turnproof.benchmarks.goal;

import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.stage.Stage;
import dev.turnproof.benchmarks.timing.Effort;

/** What a row measures with, and where its figures go. */
public record Bench(Stage stage, boolean quick, Report report) {
    public Effort effort() {
        return quick ? Effort.QUICK : Effort.FULL;
    }
}
