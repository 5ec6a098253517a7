package dev.turnproof.cli.check;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.gate.Gate;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.gate.KnownRules;
import dev.turnproof.tck.internal.harness.gate.Outputs;
import dev.turnproof.tck.internal.harness.gate.Shell;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Ruling;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Optional<Path> folder = flags.reportFolder();
        folder.ifPresent(own -> Outputs.withdrawVerdict(own, subject.name(), Outputs.UNFINISHED));
        try {
            return check();
        } catch (CannotRunException e) {
            folder.ifPresent(own -> Outputs.withdrawVerdict(own, subject.name(), String.valueOf(e.getMessage())));
            throw e;
        }
    }

    /** For arguments that could not be parsed, among which a report's folder must be found by hand. */
    public static void withdrawVerdict(List<String> arguments, String why) {
        var flags = new GateFlags();
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            if (word.startsWith("--report=")) {
                flags.report(word.substring("--report=".length()));
            } else if (i > 0 && arguments.get(i - 1).equals("--report") && !word.startsWith("-")) {
                flags.report(word);
            }
        }
        flags.reportFolder().ifPresent(folder -> Outputs.withdrawVerdict(folder, "unknown", why));
    }

    private int check() {
        PrintWriter out = spec.commandLine().getOut();
        GateOptions options = flags.options();
        List<Part> parts = subject.parts(options.settings());
        List<RuleInfo> expected =
                parts.stream().flatMap(part -> part.rules().stream()).toList();
        try (var gate = new Gate(options, subject.name(), expected, this::repeat)) {
            gate.allowHindsight();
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
                    progress.show(Ruling.weightiest(gate.run(part.fixture(), rule)));
                }
            }
            progress.end();
            Report report = gate.finish();
            out.println(TextReport.full(report));
            gate.write(report).forEach(out::println);
            return report.exitStatus();
        }
    }

    private String repeat(RuleInfo rule, Map<String, String> options) {
        var words = new ArrayList<>(subject.arguments());
        if (!options.containsKey("replay")) {
            words.addAll(List.of("--only", rule.id()));
        }
        options.forEach(
                (name, value) -> words.addAll(name.equals("replay") ? 0 : words.size(), List.of("--" + name, value)));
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
