package dev.turnproof.cli.rules;

import dev.turnproof.tck.internal.harness.gate.KnownRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Lists the rules. */
@Command(name = "rules", description = "Lists the rules.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RulesCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(names = "--markdown", description = "Write the rule reference, with likely causes.")
    private boolean markdown;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        out.print(markdown ? RuleReference.of(KnownRules.all()) : list(KnownRules.all()));
        out.flush();
    }

    private static String list(List<RuleInfo> rules) {
        return rules.stream()
                .map(rule -> String.format(
                        Locale.ROOT, "%-10s  %-10s  %-6s  %s%n", rule.id(), rule.family(), rule.level(), rule.text()))
                .collect(Collectors.joining());
    }
}
