package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.evidence.Secrets;
import dev.turnproof.tck.internal.harness.report.SavedFinding;
import dev.turnproof.tck.rule.RuleInfo;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Words the commands that show a rule or a finding again. */
final class RepeatCommands {
    private final GateOptions options;
    private final BiFunction<RuleInfo, Map<String, String>, String> command;

    RepeatCommands(GateOptions options, BiFunction<RuleInfo, Map<String, String>, String> command) {
        this.options = options;
        this.command = command;
    }

    String rule(RuleInfo rule) {
        return printable(rule, options.toRepeat(options.replay()));
    }

    /** Through its file, if one is written. */
    String finding(String name, RuleInfo foundBy) {
        Optional<Path> file =
                options.replay().or(() -> options.report().map(folder -> folder.resolve(SavedFinding.fileName(name))));
        return printable(foundBy, options.toRepeat(file));
    }

    /** A command must still work when it is copied, so only what stands in it as a password is hidden. */
    private String printable(RuleInfo rule, Map<String, String> given) {
        return Secrets.printable(command.apply(rule, given));
    }
}
