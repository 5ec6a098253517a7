package dev.turnproof.cli;

import dev.turnproof.cli.check.CheckCommand;
import dev.turnproof.cli.rules.RulesCommand;
import dev.turnproof.cli.serve.ServeCommand;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Secrets;
import dev.turnproof.tck.internal.harness.report.BuildLog;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.rule.Rule;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. */
@Command(
        name = "turnproof",
        description = "Checks that an agent's conversation store or runtime keeps six invariants.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        exitCodeOnExecutionException = Report.UNDECIDED,
        versionProvider = Turnproof.Version.class,
        subcommands = {
            CheckCommand.class,
            RulesCommand.class,
            ServeCommand.class,
        })
public final class Turnproof {
    private Turnproof() {}

    public static void main(String[] args) {
        int status = Report.UNDECIDED;
        try {
            status = run(
                    new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                    new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                    args);
        } catch (Error e) {
            // The JVM's own status for this would be 1, which says that a rule is broken.
            System.getLogger(Turnproof.class.getName()).log(System.Logger.Level.ERROR, "The kit itself failed.", e);
        }
        // A subject may leave threads running.
        System.exit(status);
    }

    /** Runs a command and returns its exit status. */
    static int run(PrintWriter out, PrintWriter err, String... args) {
        return new CommandLine(new Turnproof())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((problem, given) -> {
                    err.println(printable(problem));
                    if (problem.getCommandLine().getCommand() instanceof CheckCommand) {
                        CheckCommand.withdrawVerdict(List.of(given), String.valueOf(problem.getMessage()));
                    }
                    CommandLine.UnmatchedArgumentException.printSuggestions(problem, err);
                    err.println(
                            "See \"" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help\".");
                    return Report.UNDECIDED;
                })
                .setExecutionExceptionHandler((problem, command, parsed) -> {
                    if (!(problem instanceof CannotRunException)) {
                        throw problem;
                    }
                    err.println(printable(problem));
                    return Report.UNDECIDED;
                })
                .execute(args);
    }

    private static String printable(Exception problem) {
        return BuildLog.inert(Secrets.printable(String.valueOf(problem.getMessage())));
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version =
                    Objects.requireNonNullElse(Turnproof.class.getPackage().getImplementationVersion(), "unpackaged");
            return new String[] {"turnproof " + version + ", rule set " + Rule.LATEST_RULESET};
        }
    }
}
