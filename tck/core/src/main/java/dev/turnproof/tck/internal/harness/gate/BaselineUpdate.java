package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Requirement;
import dev.turnproof.tck.internal.harness.report.Ruling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The lines that make a baseline accept a check: its findings, and what the option {@code require} would refuse. */
final class BaselineUpdate {
    private final Report report;
    private final List<Ruling> inapplicable;

    private BaselineUpdate(Report report) {
        this.report = report;
        this.inapplicable = report.requirements().stream()
                .flatMap(requirement -> requirement.inapplicable().stream())
                .toList();
    }

    /** The baseline's text less its stale entries and plus the new ones. Comments, reasons and unchecked rules stay. */
    static String of(Baseline old, Report report, List<RuleResult> results) {
        var update = new BaselineUpdate(report);
        var added = new ArrayList<String>();
        for (Ruling ruling : report.rulings()) {
            if (old.accepting(ruling.result(), results).isEmpty()) {
                update.reasonFor(ruling)
                        .map(reason -> ruling.excuse().isEmpty() ? reason : ruling.excuse())
                        .ifPresent(reason -> added.add(BaselineEntry.start(ruling.result()) + "  " + reason));
            }
        }
        for (Requirement requirement : report.requirements()) {
            requirement
                    .shortfall()
                    .filter(lack -> !old.families().contains(requirement.family()))
                    .ifPresent(lack -> added.add(requirement.family() + "  " + placeholder("it " + lack)));
        }
        var stale = new ArrayList<>(old.ofFamilies(report.staleFamilies()));
        results.forEach(result -> stale.addAll(old.staleBy(result, results, true)));
        return old.text(stale, added);
    }

    private Optional<String> reasonFor(Ruling ruling) {
        return switch (ruling.status()) {
            case FAILED, KNOWN -> Optional.of(placeholder(ruling.headline()));
            case WARNED ->
                ruling.finding().filter(this::blocksARequiredRule).map(found -> placeholder(found.summary()));
            // A diagnosed one goes by its signature. Of any other, the kit only presumes that it is the same defect.
            case BLOCKED ->
                ruling.finding()
                        .filter(found -> ruling.result().evidence().diagnosis().isEmpty())
                        .map(found -> "Blocked by what " + found.result().rule().id() + " found.");
            case NOT_APPLICABLE ->
                inapplicable.contains(ruling) ? Optional.of("Not applicable: " + ruling.headline()) : Optional.empty();
            case PASSED, INCONCLUSIVE, NOT_RUN -> Optional.empty();
        };
    }

    private boolean blocksARequiredRule(Finding finding) {
        return finding.blocked().stream()
                .anyMatch(result -> report.required().contains(result.rule().family()));
    }

    private static String placeholder(String about) {
        return BaselineEntry.PLACEHOLDER + ": " + about;
    }
}
