package dev.turnproof.benchmarks.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.report.Target;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.timing.Effort;
import dev.turnproof.benchmarks.timing.Stopwatch;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** The command line, from the start of the launcher script to its answer. */
public final class Commands {
    private Commands() {}

    /** The commands that need no store. */
    public static void alone(Report report) {
        for (String argument : List.of("--version", "rules")) {
            double millis = Stopwatch.medians(Effort.BRIEF, () -> {
                Process process = launcher(argument)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start();
                if (process.waitFor() != 0) {
                    throw new IOException("turnproof " + argument + " exited with " + process.exitValue());
                }
                return process;
            })[0];
            report.add("Command line: turnproof " + argument, millis, null, "ms", Target.NONE);
        }
    }

    public static void serve(Site site, Report report) throws Exception {
        // H2 lets one process at a time have its file, and this one has the site's.
        String url = site.backend() == Backend.H2 ? site.url() + "-served" : site.url();
        ProcessBuilder command = launcher(
                "serve",
                "--port",
                "0",
                "--state",
                site.folder().resolve("state").toString(),
                "--store",
                url);
        var server = new AtomicReference<Process>();
        try {
            new Sweep(site, report, "Command line").timeOnce("serve, until it prints its address", () -> {
                server.set(command.start());
                return requireNonNull(
                        requireNonNull(server.get()).inputReader(UTF_8).readLine(), "serve did not start");
            });
        } finally {
            Process started = server.get();
            if (started != null) {
                started.destroy();
                started.waitFor();
            }
        }
    }

    private static ProcessBuilder launcher(String... arguments) {
        var launcher = new ProcessBuilder(Stream.concat(Stream.of("sh", "turnproof"), Stream.of(arguments))
                .toList());
        launcher.environment().remove("JAVA_OPTS");
        return launcher.redirectError(ProcessBuilder.Redirect.INHERIT);
    }
}
