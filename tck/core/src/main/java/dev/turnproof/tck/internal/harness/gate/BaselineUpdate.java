package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Requirement;
import dev.turnproof.tck.internal.harness.report.Ruling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The lines that make a baseline accept a check: its findings, and what the option {@code require} would refuse. */
final class BaselineUpdate {
    private final Report report;
    private final List<Ruling> inapplicable;
    private final List<String> signatures = new ArrayList<>();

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
        // Finders first, so that what their signatures explain needs no line.
        report.rulings().stream()
                .sorted(Comparator.comparing(ruling -> ruling.status() == Status.BLOCKED))
                .filter(ruling -> old.accepting(ruling.result(), results).isEmpty())
                .forEachOrdered(ruling -> update.lineFor(ruling).ifPresent(added::add));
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

    /** A blocked rule gets one only where no signature explains it, so that it is presumed to be the same defect. */
    private Optional<String> lineFor(Ruling ruling) {
        Optional<String> signature = Defect.signature(ruling.result());
        if (signature.isPresent()
                && signatures.stream().anyMatch(known -> Signature.explains(known, signature.get()))) {
            return Optional.empty();
        }
        Optional<String> reason = reasonFor(ruling).map(usual -> ruling.excuse().isEmpty() ? usual : ruling.excuse());
        reason.flatMap(given -> signature).ifPresent(signatures::add);
        return reason.map(given -> BaselineEntry.start(ruling.result()) + "  " + given);
    }

    private Optional<String> reasonFor(Ruling ruling) {
        return switch (ruling.status()) {
            case FAILED, KNOWN -> Optional.of(placeholder(ruling.headline()));
            case WARNED ->
                ruling.finding().filter(this::blocksARequiredRule).map(found -> placeholder(found.summary()));
            case BLOCKED ->
                ruling.finding()
                        .filter(found -> found.status() != Status.WARNED || blocksARequiredRule(found))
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
