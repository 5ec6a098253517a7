package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the option {@code require} asks of a family: each rule comes to a verdict, and the whole promise is tried. */
public final class Requirement {
    private final FamilyVerdict verdict;
    private final boolean excused;

    /** @param excused whether the baseline has a line for the family itself */
    Requirement(FamilyVerdict verdict, boolean excused) {
        this.verdict = verdict;
        this.excused = excused;
    }

    public Family family() {
        return verdict.family();
    }

    /** The rules that do not apply and that the baseline does not excuse. */
    public List<Ruling> inapplicable() {
        return verdict.rulings().stream()
                .filter(ruling -> ruling.status() == Status.NOT_APPLICABLE
                        && ruling.excuse().isEmpty())
                // Whether a backend's kill is missing depends on where the data is, so the family is judged on that.
                .filter(ruling -> !ruling.headline().contains(Capability.BACKEND_RESTART.name()))
                .toList();
    }

    /** What is missing apart from single rules, unless the baseline excuses it. */
    public Optional<String> shortfall() {
        if (excused) {
            return Optional.empty();
        }
        if (verdict.sparesBackend()) {
            return Optional.of("is only partly checked. " + Omission.BACKEND);
        }
        boolean triable = verdict.wasTried()
                || !verdict.unselected().isEmpty()
                || verdict.rulings().stream().anyMatch(ruling -> ruling.isUndecided() || ruling.isDiverted());
        return triable ? Optional.empty() : Optional.of("has no rule that tries its promise on this subject.");
    }

    Optional<String> objection() {
        List<String> unchecked = Stream.of(
                        verdict.rulings().stream()
                                .filter(Requirement::isLeftOpen)
                                .map(Ruling::name),
                        inapplicable().stream().map(Ruling::name),
                        verdict.unselected().stream().map(RuleInfo::id))
                .flatMap(names -> names)
                .toList();
        Optional<String> lack = unchecked.isEmpty()
                ? shortfall()
                : Optional.of("has unchecked rules: " + Report.listed(unchecked) + ".");
        return lack.map(text -> "The required family " + family() + " " + text);
    }

    /** To accept a finding is to accept what it blocks. */
    private static boolean isLeftOpen(Ruling ruling) {
        return ruling.isUndecided()
                || (ruling.status() == Status.BLOCKED
                        && ruling.excuse().isEmpty()
                        && ruling.finding().orElseThrow().status() != Status.KNOWN);
    }
}
