package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.tck.internal.harness.check.BackendCommands;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.report.SavedFinding;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.Rule;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The options of a check, which mean the same on the command line and under JUnit.
 *
 * @param only rule ids or families; empty for all rules
 * @param replay the file of the one finding to look at, whose rule and settings the other options already hold
 */
public record GateOptions(
        List<String> only,
        Set<Family> require,
        Settings settings,
        boolean failFast,
        int ruleset,
        Optional<Path> baseline,
        Optional<Path> writeBaseline,
        Optional<Path> report,
        Optional<Path> replay) {
    /** As they are spelled after {@code --} and after {@code turnproof.}. */
    public static final List<String> NAMES = List.of(
            "only",
            "require",
            "effort",
            "seed",
            "fail-fast",
            "timeout",
            "ruleset",
            "baseline",
            "write-baseline",
            "report",
            "scenarios",
            "stop-backend",
            "start-backend",
            "replay");

    /**
     * @param source gives the text of the option with a name, if it is set. A blank text counts as not set, since that
     *     is how CI systems pass an unset variable on.
     * @throws CannotRunException if a value is not valid
     */
    public static GateOptions from(Function<String, Optional<String>> source) {
        var values = new OptionValues(source);
        Settings usual = Settings.DEFAULT;
        var options = new GateOptions(
                values.read("only", OptionValues::list).orElse(List.of()),
                values.read("require", OptionValues::families).orElse(Set.of()),
                new Settings(
                        values.read("effort", OptionValues::effort).orElse(usual.effort()),
                        values.read("seed", OptionValues::seed).orElse(usual.seed()),
                        values.read("timeout", OptionValues::duration).orElse(usual.timeout()),
                        values.read("scenarios", Path::of),
                        Optional.empty(),
                        backend(values)),
                values.read("fail-fast", OptionValues::flag).orElse(false),
                values.read("ruleset", OptionValues::ruleset).orElse(Rule.LATEST_RULESET),
                values.read("baseline", Path::of),
                values.read("write-baseline", Path::of),
                reportFolder(source),
                Optional.empty());
        return values.read("replay", Path::of).map(options::replaying).orElse(options);
    }

    public static Optional<Path> reportFolder(Function<String, Optional<String>> source) {
        return new OptionValues(source).read("report", Path::of);
    }

    /** A replay asks only whether the finding is still there, whatever a build's other options would accept or require. */
    private GateOptions replaying(Path file) {
        try {
            SavedFinding saved = SavedFinding.parse(String.join("\n", TextFile.lines("saved finding", file, "")));
            return new GateOptions(
                    List.of(saved.rule()),
                    Set.of(),
                    saved.appliedTo(settings),
                    failFast,
                    Rule.LATEST_RULESET,
                    Optional.empty(),
                    Optional.empty(),
                    report,
                    Optional.of(file));
        } catch (JsonException e) {
            throw new CannotRunException("The file " + file + " cannot be replayed: " + e.getMessage());
        }
    }

    private static Optional<BackendCommands> backend(OptionValues values) {
        Optional<String> stop = values.read("stop-backend", command -> command);
        Optional<String> start = values.read("start-backend", command -> command);
        if (stop.isPresent() != start.isPresent()) {
            throw new CannotRunException("The options stop-backend and start-backend go together, and "
                    + (stop.isPresent() ? "start" : "stop") + "-backend is missing.");
        }
        return stop.map(command -> new BackendCommands(command, start.orElseThrow()));
    }

    /** The environment variable for an option, such as {@code TURNPROOF_FAIL_FAST}. */
    public static String variable(String name) {
        return "TURNPROOF_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** The options, by name, that make a rule run again as it did, or else the finding in a file. */
    Map<String, String> toRepeat(Optional<Path> file) {
        var options = new LinkedHashMap<String, String>();
        if (file.isPresent()) {
            options.put("replay", file.get().toString());
        } else {
            options.put("seed", Long.toString(settings.seed()));
            if (settings.effort() != Settings.DEFAULT.effort()) {
                options.put("effort", settings.effort().toString());
            }
        }
        if (!settings.timeout().equals(Settings.DEFAULT.timeout())) {
            long millis = settings.timeout().toMillis();
            options.put("timeout", millis % 1_000 == 0 ? millis / 1_000 + "s" : millis + "ms");
        }
        settings.scenarios().ifPresent(path -> options.put("scenarios", path.toString()));
        settings.backend().ifPresent(backend -> {
            options.put("stop-backend", backend.stop());
            options.put("start-backend", backend.start());
        });
        return options;
    }

    public GateOptions withReport(Path folder) {
        return new GateOptions(
                only, require, settings, failFast, ruleset, baseline, writeBaseline, Optional.of(folder), replay);
    }
}
