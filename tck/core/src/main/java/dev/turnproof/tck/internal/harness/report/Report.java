package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that one check found. All of its text is printable and holds no password.
 *
 * @param claims absent if the subject did not start
 * @param unselected the subject's rules that a filter left out
 * @param required the families that may have no rule left unchecked
 * @param stopped why the subject could not be checked to the end, if that is so
 */
public record Report(
        String subject,
        Settings settings,
        int ruleset,
        Optional<Claims> claims,
        List<Finding> findings,
        List<RuleInfo> unselected,
        Set<Family> required,
        Optional<String> stopped,
        Duration took) {
    public static final int CONFORMS = 0;
    public static final int FAILS = 1;
    public static final int UNDECIDED = 2;

    private static final int MOST_IDS = 12;

    public Report {
        findings = findings.stream()
                .sorted(Comparator.comparing(Finding::rule, RuleInfo.LISTING_ORDER))
                .toList();
        unselected = unselected.stream().sorted(RuleInfo.LISTING_ORDER).toList();
    }

    /** A broken MUST decides the check whatever else was left open. */
    public int exitStatus() {
        if (!withStatus(Status.FAILED).isEmpty() || !stale().isEmpty()) {
            return FAILS;
        }
        if (stopped.isPresent()) {
            return UNDECIDED;
        }
        if (!unmetRequirements().isEmpty()) {
            return FAILS;
        }
        return checked() == 0 || !matching(Finding::isUndecided).isEmpty() ? UNDECIDED : CONFORMS;
    }

    String verdict() {
        return switch (exitStatus()) {
            case CONFORMS ->
                "Conforms" + (unselected.isEmpty() ? "" : " in the selected rules")
                        + (withStatus(Status.KNOWN).isEmpty() ? "" : " but for the baseline");
            case FAILS -> withStatus(Status.FAILED).isEmpty() ? "Fails the gate" : "Does not conform";
            default -> "Undecided";
        };
    }

    /** A sentence for each thing that keeps the check from passing. */
    public List<String> objections() {
        var all = new ArrayList<String>();
        addList(all, "Broken", withStatus(Status.FAILED));
        addList(all, "Stale in the baseline", stale());
        addList(all, "Inconclusive", withStatus(Status.INCONCLUSIVE));
        all.addAll(gateObjections());
        return all;
    }

    /** Those objections that belong to no single rule. */
    List<String> gateObjections() {
        if (stopped.isPresent()) {
            return List.of(
                    (checked() == 0 ? "The check could not run. " : "The check stopped early. ") + stopped.get());
        }
        var all = new ArrayList<>(unmetRequirements());
        if (checked() == 0) {
            all.add("No rule was checked.");
        }
        return all;
    }

    private static void addList(List<String> sentences, String label, List<Finding> findings) {
        if (!findings.isEmpty()) {
            sentences.add(
                    label + ": " + ids(findings.stream().map(Finding::rule).toList()) + ".");
        }
    }

    static String ids(List<RuleInfo> rules) {
        String shown = rules.stream().limit(MOST_IDS).map(RuleInfo::id).collect(Collectors.joining(", "));
        return rules.size() <= MOST_IDS ? shown : shown + " and " + (rules.size() - MOST_IDS) + " more";
    }

    /** A baseline entry excuses a rule that is not applicable, since no subject can claim everything. */
    private List<String> unmetRequirements() {
        var unmet = new ArrayList<String>();
        for (Family family : required.stream().sorted().toList()) {
            List<Finding> found = family(family).findings();
            List<RuleInfo> unchecked = Stream.concat(
                            found.stream()
                                    .filter(finding -> finding.isUndecided()
                                            || (!finding.isChecked()
                                                    && finding.excuse().isEmpty()))
                                    .map(Finding::rule),
                            unselected.stream().filter(rule -> rule.family() == family))
                    .toList();
            if (!unchecked.isEmpty()) {
                unmet.add("The required family " + family + " has unchecked rules: " + ids(unchecked) + ".");
            } else if (found.stream().noneMatch(Finding::isChecked)) {
                unmet.add("The required family " + family + " has no rule that applies to this subject.");
            }
        }
        return unmet;
    }

    /** The six invariants, and each supporting family that the subject has rules in. */
    List<FamilyVerdict> families() {
        return Arrays.stream(Family.values())
                .map(this::family)
                .filter(one -> one.family().isInvariant() || !one.findings().isEmpty() || one.unselected() > 0)
                .toList();
    }

    private FamilyVerdict family(Family family) {
        return new FamilyVerdict(family, matching(finding -> finding.rule().family() == family), (int)
                unselected.stream().filter(rule -> rule.family() == family).count());
    }

    public List<Finding> withStatus(Status status) {
        return matching(finding -> finding.status() == status);
    }

    List<Finding> stale() {
        return matching(Finding::isStale);
    }

    /** What a reader should look at, the weightiest first. */
    List<Finding> problems() {
        return Stream.of(
                        withStatus(Status.FAILED),
                        stale(),
                        withStatus(Status.INCONCLUSIVE),
                        withStatus(Status.WARNED),
                        withStatus(Status.KNOWN))
                .flatMap(List::stream)
                .toList();
    }

    private List<Finding> matching(Predicate<Finding> test) {
        return findings.stream().filter(test).toList();
    }

    public int checked() {
        return matching(Finding::isChecked).size();
    }

    /** As in "140 of 152 rules checked in 8.1 s, at standard effort with seed 42". */
    String extent() {
        return checked() + " of " + Show.count(findings.size() + unselected.size(), "rule") + " checked in "
                + Show.duration(took) + ", at " + settings.effort() + " effort with seed " + settings.seed();
    }
}
