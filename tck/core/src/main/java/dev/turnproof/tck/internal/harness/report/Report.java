package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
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
 * @param rulings one for each selected rule, or for each of its stories
 * @param unselected the subject's rules that a filter left out
 * @param required the families that may have nothing left unchecked
 * @param excused the families that have a line of their own in the baseline
 * @param backendSpared whether the subject's data is with a backend that was never killed
 * @param notes what the fixture found out about the subject
 * @param stopped why the subject could not be checked to the end, if that is so
 */
public record Report(
        String subject,
        Settings settings,
        int ruleset,
        Optional<Claims> claims,
        List<Ruling> rulings,
        List<RuleInfo> unselected,
        Set<Family> required,
        Set<Family> excused,
        boolean backendSpared,
        List<String> notes,
        Optional<String> stopped,
        Duration took) {
    public static final int CONFORMS = 0;
    public static final int FAILS = 1;
    public static final int UNDECIDED = 2;

    private static final int MOST_NAMES = 12;

    public Report {
        rulings = rulings.stream()
                .sorted(Comparator.comparing(Ruling::rule, RuleInfo.LISTING_ORDER))
                .toList();
        unselected = unselected.stream().sorted(RuleInfo.LISTING_ORDER).toList();
    }

    /** A check that came to no rule. */
    static Report withoutRules(String subject, String why) {
        return new Report(
                subject,
                Settings.DEFAULT,
                Rule.LATEST_RULESET,
                Optional.empty(),
                List.of(),
                List.of(),
                Set.of(),
                Set.of(),
                false,
                List.of(),
                Optional.of(why),
                Duration.ZERO);
    }

    /** A broken MUST decides the check whatever else was left open. */
    public int exitStatus() {
        if (!withStatus(Status.FAILED).isEmpty()
                || !stale().isEmpty()
                || !staleFamilies().isEmpty()) {
            return FAILS;
        }
        if (stopped.isPresent()) {
            return UNDECIDED;
        }
        if (!unmetRequirements().isEmpty()) {
            return FAILS;
        }
        return provesNothing() || !matching(Ruling::isUndecided).isEmpty() ? UNDECIDED : CONFORMS;
    }

    /** The protocol's framing alone is no check of a subject, unless nothing else was asked for. */
    private boolean provesNothing() {
        boolean onlyWire = rulings.stream().allMatch(ruling -> ruling.rule().family() == Family.WIRE);
        return families().stream()
                .noneMatch(one -> one.wasTried()
                        && (onlyWire
                                || one.family() != Family.WIRE
                                || !one.findings().isEmpty()));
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
        staleFamilies().forEach(family -> all.add("The family " + family + " holds, so its baseline entry is stale."));
        if (provesNothing()) {
            all.add(checked() == 0 ? "No rule was checked." : "No promise was put to the subject's own code.");
        }
        return all;
    }

    private static void addList(List<String> sentences, String label, List<Ruling> rulings) {
        if (!rulings.isEmpty()) {
            sentences.add(
                    label + ": " + listed(rulings.stream().map(Report::culprit).toList()) + ".");
        }
    }

    /** A rule's id alone would suggest that its own family is broken. */
    private static String culprit(Ruling ruling) {
        return ruling.isDiverted()
                ? ruling.finding().orElseThrow().family() + " (found by " + ruling.name() + ")"
                : ruling.name();
    }

    static String listed(List<String> names) {
        String shown = names.stream().limit(MOST_NAMES).collect(Collectors.joining(", "));
        return names.size() <= MOST_NAMES ? shown : shown + " and " + (names.size() - MOST_NAMES) + " more";
    }

    public List<Requirement> requirements() {
        return required.stream()
                .sorted()
                .map(family -> new Requirement(family(family), excused.contains(family)))
                .toList();
    }

    private List<String> unmetRequirements() {
        return requirements().stream().flatMap(one -> one.objection().stream()).toList();
    }

    /** Those that hold, although the baseline says that they cannot be checked in full. */
    public List<Family> staleFamilies() {
        return excused.stream()
                .sorted()
                .filter(family -> family(family).verdict() == FamilyVerdict.Verdict.HOLDS)
                .toList();
    }

    /** The six invariants, and each supporting family that the subject has rules or findings in. */
    List<FamilyVerdict> families() {
        return Arrays.stream(Family.values())
                .map(this::family)
                .filter(one -> one.family().isInvariant()
                        || one.rulings().size()
                                        + one.findings().size()
                                        + one.unselected().size()
                                > 0)
                .toList();
    }

    private FamilyVerdict family(Family family) {
        return new FamilyVerdict(
                family,
                matching(ruling -> ruling.rule().family() == family),
                findings().stream()
                        .filter(finding -> finding.families().contains(family))
                        .toList(),
                unselected.stream().filter(rule -> rule.family() == family).toList(),
                backendSpared,
                isOfAServer());
    }

    /** The rules on HTTP, AG-UI and A2A are numbered from 401 to 499. */
    private boolean isOfAServer() {
        return Stream.concat(rulings.stream().map(Ruling::rule), unselected.stream())
                .anyMatch(rule -> rule.id().matches(".*-4\\d\\d"));
    }

    /** The weightiest first, and among those the ones whose rules run first, since their cases are the plainest. */
    public List<Finding> findings() {
        return rulings.stream()
                .filter(ruling -> ruling.result().isBroken())
                .sorted(Ruling.WEIGHTIEST_FIRST.thenComparing(Ruling::rule, RuleInfo.RUNNING_ORDER))
                .flatMap(ruling -> ruling.finding().stream())
                .toList();
    }

    /** For each rule, its ruling or those of its stories. */
    Collection<List<Ruling>> byRule() {
        return rulings.stream()
                .collect(Collectors.groupingBy(ruling -> ruling.rule().id(), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** One ruling for each rule. */
    List<Ruling> rules() {
        return byRule().stream().map(Ruling::weightiest).toList();
    }

    public List<Ruling> withStatus(Status status) {
        return matching(ruling -> ruling.status() == status);
    }

    private List<Ruling> stale() {
        return matching(Ruling::isStale);
    }

    /** What a reader should look at after the findings. */
    List<Ruling> looseEnds() {
        return matching(ruling -> ruling.isStale() || ruling.status() == Status.INCONCLUSIVE);
    }

    private List<Ruling> matching(Predicate<Ruling> test) {
        return rulings.stream().filter(test).toList();
    }

    public long checked() {
        return byRule().stream()
                .filter(ofRule -> ofRule.stream().anyMatch(Ruling::isChecked))
                .count();
    }

    /** As in "140 of 152 rules checked in 8.1 s, at standard effort with seed 42". */
    String extent() {
        return checked() + " of " + Show.count(byRule().size() + unselected.size(), "rule") + " checked in "
                + Show.duration(took) + ", at " + settings.effort() + " effort with seed " + settings.seed();
    }
}
