package dev.turnproof.cli.check;

import dev.turnproof.tck.internal.harness.gate.Gate;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.gate.KnownRules;
import dev.turnproof.tck.internal.harness.gate.Shell;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.File;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Checks one subject, and exits with the gate's status. */
@Command(
        name = "check",
        description = "Runs the rules on a subject. The default is the file store under the reference engine.",
        sortOptions = false,
        abbreviateSynopsis = true,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:It conforms.",
            "1:A MUST rule is broken, a required family is unchecked, or a baseline entry is stale.",
            "2:The check could not run, could not decide, or checked no rule."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private SubjectOptions subject;

    @Mixin
    private GateFlags flags;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        GateOptions options = flags.options();
        List<Part> parts = subject.parts(options.settings());
        List<RuleInfo> expected =
                parts.stream().flatMap(part -> part.rules().stream()).toList();
        try (var gate = new Gate(options, subject.name(), expected, rule -> repeat(rule, options))) {
            var progress = new Progress(spec.commandLine().getErr());
            progress.begin(subject.name(), options.settings());
            for (Part part : parts) {
                if (part.fixture() instanceof CommandFixture) {
                    // Only its answer to hello tells which rules it has.
                    gate.open(part.fixture());
                }
                var rules = new ArrayList<>(part.rules());
                rules.addAll(KnownRules.askedOfTheEngine(options, part.fixture(), rules));
                for (RuleInfo rule : gate.offer(rules)) {
                    progress.show(gate.run(part.fixture(), rule));
                }
            }
            progress.end();
            Report report = gate.finish();
            out.println(TextReport.full(report));
            gate.write(report).forEach(out::println);
            return report.exitStatus();
        }
    }

    private String repeat(RuleInfo rule, GateOptions options) {
        var words = new ArrayList<>(subject.arguments());
        words.addAll(List.of("--only", rule.id()));
        options.toRepeat().forEach((name, value) -> words.addAll(List.of("--" + name, value)));
        return program() + " check " + words.stream().map(Shell::word).collect(Collectors.joining(" "));
    }

    /** The launcher scripts say how they were called. */
    private static String program() {
        String launcher = System.getProperty("turnproof.launcher");
        if (launcher != null) {
            return Shell.word(launcher);
        }
        String classPath = System.getProperty("java.class.path");
        boolean oneJar = classPath.endsWith(".jar") && !classPath.contains(File.pathSeparator);
        return oneJar ? "java -jar " + Shell.word(classPath) : "turnproof";
    }
}
