package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.internal.harness.report.Ruling;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The results of a check so far, and what they come to under the baseline. */
final class Results {
    private final List<RuleResult> all = new ArrayList<>();
    private final Baseline baseline;
    private final RepeatCommands repeats;
    private final UnaryOperator<String> printable;

    Results(Baseline baseline, RepeatCommands repeats, UnaryOperator<String> printable) {
        this.baseline = baseline;
        this.repeats = repeats;
        this.printable = printable;
    }

    List<RuleResult> all() {
        return List.copyOf(all);
    }

    boolean has(RuleInfo rule) {
        return all.stream().anyMatch(result -> result.rule().id().equals(rule.id()));
    }

    /** Rules on the results of one rule, in the light of the earlier ones. */
    List<Ruling> add(List<RuleResult> ofOneRule) {
        all.removeIf(result -> result.rule().id().equals(ofOneRule.get(0).rule().id()));
        all.addAll(ofOneRule);
        return rule(ofOneRule, false);
    }

    /** Lets a clearer failure speak for those before it: the engine's on a faulty store, and those not shrunk. */
    void reconsider(int from) {
        Comparator<RuleResult> ofTheEngine = Comparator.comparing(result ->
                result.footing().throughEngine() && Defect.signature(result).isEmpty());
        all.subList(from, all.size())
                .sort(ofTheEngine.thenComparing(result ->
                        Defect.signature(result).filter(Signature::isUnshrunk).isPresent()));
    }

    List<Ruling> rulings() {
        return rule(all, true);
    }

    private List<Ruling> rule(List<RuleResult> results, boolean complete) {
        List<Finding> findings = results.stream().anyMatch(RuleResult::isBroken) ? findings() : List.of();
        return results.stream().map(result -> rule(result, findings, complete)).toList();
    }

    private Ruling rule(RuleResult result, List<Finding> findings, boolean complete) {
        RuleResult excused = excused(result);
        Optional<Finding> finding = findings.stream()
                .filter(one -> one.result().equals(excused) || one.blocked().contains(excused))
                .findFirst();
        boolean blocked = finding.isPresent() && !finding.get().result().equals(excused);
        List<BaselineEntry> stale = baseline.staleBy(result, all, complete);
        return new Ruling(
                blocked ? excused.withStatus(Status.BLOCKED) : excused,
                finding,
                stale.isEmpty() ? excuse(result) : reasons(stale),
                !stale.isEmpty(),
                repeats.rule(result.rule()));
    }

    private List<Finding> findings() {
        var counts = new EnumMap<Family, Integer>(Family.class);
        var findings = new ArrayList<Finding>();
        for (Defect defect : Defect.among(
                all.stream().filter(RuleResult::isBroken).map(this::excused).toList())) {
            RuleResult finder = defect.finder();
            Family family = Finding.familyOf(finder);
            String name = family + "-" + counts.merge(family, 1, Integer::sum);
            findings.add(
                    new Finding(name, finder, defect.blocked(), excuse(finder), repeats.finding(name, finder.rule())));
        }
        return findings;
    }

    private RuleResult excused(RuleResult result) {
        return result.isBroken() && !excuse(result).isEmpty() ? result.withStatus(Status.KNOWN) : result;
    }

    private String excuse(RuleResult result) {
        return reasons(baseline.accepting(result, all));
    }

    private String reasons(List<BaselineEntry> entries) {
        return printable.apply(
                entries.stream().map(BaselineEntry::reason).distinct().collect(Collectors.joining("; ")));
    }
}
