package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Secrets;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Ruling;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One check from its options to its reports. The command line and JUnit both drive it, and differ in nothing else. */
public final class Gate implements AutoCloseable {
    private final long start = System.nanoTime();
    private final GateOptions options;
    private final String subject;
    private final Secrets secrets;
    private final Baseline baseline;
    private final Outputs outputs;
    private final Map<String, RuleInfo> offered = new LinkedHashMap<>();
    private final Results results;
    private final List<String> notes = new ArrayList<>();
    private @Nullable Fixture fixture;
    private @Nullable SideBySide checks;
    private @Nullable Claims claims;
    private @Nullable String stopped;
    private @Nullable String failedFast;
    private boolean backendSpared;
    private int ofEarlierFixtures;
    private boolean mayReconsider;

    /**
     * @param subject what to call it in reports
     * @param expected rules that the subject is known to have, which need not be the kit's own
     * @param repeat gives the command that runs one rule again with some options
     * @throws CannotRunException if the options name an unknown rule, or a file that cannot be used
     */
    public Gate(
            GateOptions options,
            String subject,
            Collection<RuleInfo> expected,
            BiFunction<RuleInfo, Map<String, String>, String> repeat) {
        List<String> families =
                Arrays.stream(Family.values()).map(Family::toString).toList();
        for (String name : options.only()) {
            if (Family.named(name).isEmpty()) {
                KnownRules.require(
                        name,
                        expected,
                        options.replay().map(file -> "The file " + file).orElse("The option only"),
                        families);
            }
        }
        this.options = options;
        this.subject = subject;
        this.secrets = Secrets.ofEnvironmentAnd(subject);
        this.baseline = options.baseline()
                .map(file -> Baseline.readExplained(file, expected))
                .orElse(Baseline.EMPTY);
        this.outputs = new Outputs(options, baseline, expected);
        this.results = new Results(
                baseline,
                new RepeatCommands(options, repeat),
                reason -> Show.visible(secrets.hide(reason).replace('\t', ' ')));
    }

    /** Lets the report revise what {@link #run} said, for a caller that shows no result before the end. */
    public void allowHindsight() {
        mayReconsider = true;
    }

    /** Notes rules that the subject has, and returns the selected ones. Those that never run count as not selected. */
    public List<RuleInfo> offer(List<RuleInfo> rules) {
        rules.stream().filter(rule -> rule.since() <= options.ruleset()).forEach(rule -> offered.put(rule.id(), rule));
        return rules.stream().filter(this::selects).toList();
    }

    public boolean selects(RuleInfo rule) {
        return rule.since() <= options.ruleset()
                && (options.only().isEmpty()
                        || options.only().stream()
                                .anyMatch(name -> name.equalsIgnoreCase(rule.id())
                                        || name.equalsIgnoreCase(rule.family().name())));
    }

    /** Provisions the fixture, unless that has been done, and releases the one before. A failure stops the check. */
    @SuppressWarnings("ReferenceEquality") // Two equal fixtures still have a storage each.
    public void open(Fixture next) {
        if (fixture == next || stopped != null || failedFast != null) {
            return;
        }
        close();
        fixture = next;
        try {
            checks = new SideBySide(next, options.settings(), this::stillToRun);
            claims = claims == null ? checks.claims() : claims;
        } catch (CannotRunException e) {
            stopped = secrets.hide(String.valueOf(e.getMessage()));
        }
    }

    private List<RuleInfo> stillToRun() {
        return offered.values().stream()
                .filter(rule -> selects(rule) && !results.has(rule))
                .sorted(RuleInfo.RUNNING_ORDER)
                .toList();
    }

    /** Runs a rule, or records why it is not run. It gives one ruling, or one for each of the rule's stories. */
    public List<Ruling> run(Fixture fixture, RuleInfo rule) {
        open(fixture);
        List<Ruling> rulings = results.add(resultsOf(rule));
        if (options.failFast() && Ruling.weightiest(rulings).status() == Status.FAILED) {
            failedFast = "The check stopped at its first failure, " + rule.id() + ".";
        }
        return rulings;
    }

    private List<RuleResult> resultsOf(RuleInfo rule) {
        if (failedFast != null) {
            return List.of(RuleResult.notRun(rule, failedFast));
        }
        if (stopped != null || checks == null) {
            return List.of(RuleResult.notRun(rule, String.valueOf(stopped)));
        }
        try {
            SideBySide.Ran ran = checks.run(rule);
            stopped = ran.stopped().map(secrets::hide).orElse(null);
            if (rule.family() == Family.DURABILITY) {
                backendSpared = checks.sparesBackend();
            }
            return ran.results().stream()
                    .map(result -> result.map(secrets::hide))
                    .toList();
        } catch (CannotRunException e) {
            stopped = secrets.hide(String.valueOf(e.getMessage()));
            return List.of(RuleResult.notRun(rule, stopped));
        }
    }

    /** Releases the subject and gives the verdict. */
    public Report finish() {
        close();
        return new Report(
                Secrets.printable(subject),
                options.settings(),
                options.ruleset(),
                Optional.ofNullable(claims),
                results.rulings(),
                offered.values().stream().filter(rule -> !results.has(rule)).toList(),
                options.require(),
                baseline.families(),
                backendSpared,
                List.copyOf(notes),
                Optional.ofNullable(stopped),
                Duration.ofNanos(System.nanoTime() - start));
    }

    /**
     * Writes the reports and the baseline that the options ask for, and returns a line on each.
     *
     * @throws CannotRunException if one cannot be written
     */
    public List<String> write(Report report) {
        return outputs.write(report, results.all());
    }

    @Override
    public void close() {
        if (checks != null) {
            checks.notes().stream().map(secrets::hide).forEach(notes::add);
            checks.close();
            if (mayReconsider) {
                results.reconsider(ofEarlierFixtures);
            }
            ofEarlierFixtures = results.all().size();
        }
        checks = null;
        fixture = null;
    }
}
