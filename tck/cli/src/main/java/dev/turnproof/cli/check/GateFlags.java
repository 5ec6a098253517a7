package dev.turnproof.cli.check;

import dev.turnproof.tck.internal.harness.gate.GateOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The gate's options as flags. The gate reads their values, so that they mean the same under JUnit. */
final class GateFlags {
    private final Map<String, String> given = new HashMap<>();

    @Option(names = "--only", order = 20, paramLabel = "LIST", description = "Rule ids or families, comma separated.")
    void only(List<String> lists) {
        given.put("only", String.join(",", lists));
    }

    @Option(
            names = "--require",
            order = 21,
            paramLabel = "LIST",
            description = "Families that may have no rule left unchecked.")
    void require(List<String> lists) {
        given.put("require", String.join(",", lists));
    }

    @Option(
            names = "--effort",
            order = 22,
            paramLabel = "EFFORT",
            description = "quick, standard (the default) or thorough.")
    void effort(String effort) {
        given.put("effort", effort);
    }

    @Option(names = "--seed", order = 23, paramLabel = "N|random", description = "Default: 42.")
    void seed(String seed) {
        given.put("seed", seed);
    }

    @Option(names = "--fail-fast", order = 24, description = "Stop at the first broken MUST rule.")
    void failFast(boolean failFast) {
        given.put("fail-fast", String.valueOf(failFast));
    }

    @Option(
            names = "--timeout",
            order = 25,
            paramLabel = "DURATION",
            description = "How long one call may take before it is a hang. Default: 15s.")
    void timeout(String timeout) {
        given.put("timeout", timeout);
    }

    @Option(
            names = "--ruleset",
            order = 26,
            paramLabel = "N",
            description = "Leave out rules that are newer than this rule set.")
    void ruleset(String ruleset) {
        given.put("ruleset", ruleset);
    }

    @Option(names = "--baseline", order = 27, paramLabel = "FILE", description = "Known failures, each with a reason.")
    void baseline(String file) {
        given.put("baseline", file);
    }

    @Option(
            names = "--write-baseline",
            order = 28,
            paramLabel = "FILE",
            description = "Write or update a baseline from this check.")
    void writeBaseline(String file) {
        given.put("write-baseline", file);
    }

    @Option(
            names = "--report",
            order = 29,
            paramLabel = "DIR",
            description = "Write report.html, report.json, junit.xml, summary.md and a file for each finding.")
    void report(String folder) {
        given.put("report", folder);
    }

    @Option(
            names = "--scenarios",
            order = 30,
            paramLabel = "PATH",
            description = "A file or folder of your own scenarios.")
    void scenarios(String path) {
        given.put("scenarios", path);
    }

    @Option(
            names = "--stop-backend",
            order = 31,
            paramLabel = "CMD",
            description = "A shell command that kills the database behind the subject.")
    void stopBackend(String command) {
        given.put("stop-backend", command);
    }

    @Option(
            names = "--start-backend",
            order = 32,
            paramLabel = "CMD",
            description = "A shell command that starts it again, and returns when it takes calls.")
    void startBackend(String command) {
        given.put("start-backend", command);
    }

    @Option(
            names = "--replay",
            order = 33,
            paramLabel = "FILE",
            description = "Look only for the finding that --report saved in this file.")
    void replay(String file) {
        given.put("replay", file);
    }

    GateOptions options() {
        return GateOptions.from(this::value);
    }

    Optional<Path> reportFolder() {
        return GateOptions.reportFolder(this::value);
    }

    /** A flag goes before its environment variable. */
    private Optional<String> value(String name) {
        return Optional.ofNullable(given.getOrDefault(name, System.getenv(GateOptions.variable(name))));
    }
}
