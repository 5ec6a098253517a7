package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Secrets;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One check from its options to its reports. The command line and JUnit both drive it, and differ in nothing else. */
public final class Gate implements AutoCloseable {
    private final long start = System.nanoTime();
    private final GateOptions options;
    private final String subject;
    private final Function<RuleInfo, String> repeat;
    private final Secrets secrets;
    private final Baseline baseline;
    private final Outputs outputs;
    private final Map<String, RuleInfo> offered = new LinkedHashMap<>();
    private final Map<String, Finding> findings = new LinkedHashMap<>();
    private @Nullable Fixture fixture;
    private @Nullable SideBySide checks;
    private @Nullable Claims claims;
    private @Nullable String stopped;
    private @Nullable String failedFast;

    /**
     * @param subject what to call it in reports
     * @param expected rules that the subject is known to have, which need not be the kit's own
     * @param repeat gives the command that runs one rule again
     * @throws CannotRunException if the options name an unknown rule, or a file that cannot be used
     */
    public Gate(GateOptions options, String subject, Collection<RuleInfo> expected, Function<RuleInfo, String> repeat) {
        List<String> families =
                Arrays.stream(Family.values()).map(Family::toString).toList();
        for (String name : options.only()) {
            if (Family.named(name).isEmpty()) {
                KnownRules.require(name, expected, "The option only", families);
            }
        }
        this.options = options;
        this.subject = subject;
        this.repeat = repeat;
        this.secrets = Secrets.ofEnvironmentAnd(subject);
        this.baseline =
                options.baseline().map(file -> Baseline.read(file, expected)).orElse(Baseline.EMPTY);
        this.outputs = new Outputs(options, baseline, expected);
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
                .filter(rule -> selects(rule) && !findings.containsKey(rule.id()))
                .sorted(RuleInfo.RUNNING_ORDER)
                .toList();
    }

    /** Runs a rule, or records why it is not run. */
    public Finding run(Fixture fixture, RuleInfo rule) {
        open(fixture);
        String excuse = Show.visible(secrets.hide(baseline.reason(rule)).replace('\t', ' '));
        RuleResult result = result(rule);
        if (result.isBroken() && !excuse.isEmpty()) {
            result = result.withStatus(Status.KNOWN);
        }
        if (result.status() == Status.FAILED && options.failFast()) {
            failedFast = "The check stopped at its first failure, " + rule.id() + ".";
        }
        // A command must still work when it is copied, so only what stands in it as a password is hidden.
        var finding = new Finding(result, excuse, Secrets.printable(repeat.apply(rule)));
        findings.put(rule.id(), finding);
        return finding;
    }

    private RuleResult result(RuleInfo rule) {
        if (failedFast != null) {
            return RuleResult.notRun(rule, failedFast);
        }
        if (stopped != null || checks == null) {
            return RuleResult.notRun(rule, String.valueOf(stopped));
        }
        try {
            SideBySide.Ran ran = checks.run(rule);
            stopped = ran.stopped().map(secrets::hide).orElse(null);
            RuleResult result = ran.result();
            return new RuleResult(
                    result.rule(), result.status(), result.evidence().map(secrets::hide), result.took());
        } catch (CannotRunException e) {
            stopped = secrets.hide(String.valueOf(e.getMessage()));
            return RuleResult.notRun(rule, stopped);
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
                List.copyOf(findings.values()),
                offered.values().stream()
                        .filter(rule -> !findings.containsKey(rule.id()))
                        .toList(),
                options.require(),
                Optional.ofNullable(stopped),
                Duration.ofNanos(System.nanoTime() - start));
    }

    /**
     * Writes the reports and the baseline that the options ask for, and returns a line on each.
     *
     * @throws CannotRunException if one cannot be written
     */
    public List<String> write(Report report) {
        return outputs.write(report);
    }

    @Override
    public void close() {
        if (checks != null) {
            checks.close();
        }
        checks = null;
        fixture = null;
    }
}
