package dev.turnproof.tck.internal.harness.report;

import java.util.ArrayList;
import java.util.Locale;

/** The report for a terminal or a build log. */
public final class TextReport {
    private TextReport() {}

    /** The verdict per invariant, the failures, and the conclusion. */
    public static String full(Report report) {
        if (report.checked() == 0 && report.stopped().isPresent()) {
            return conclusion(report);
        }
        var parts = new ArrayList<String>();
        parts.add(families(report));
        for (Finding problem : report.problems()) {
            parts.add(
                    switch (problem.status()) {
                        case KNOWN -> problem.rule().id() + " is known to be broken: " + problem.excuse();
                        case WARNED -> "Warning: " + problem.message();
                        default -> problem.message();
                    });
        }
        parts.add(conclusion(report));
        return String.join("\n\n", parts);
    }

    /** The same without the failures, for a test runner that shows them itself. */
    public static String summary(Report report) {
        return "Turnproof: " + report.subject() + "\n\n" + families(report) + "\n\n" + conclusion(report);
    }

    private static String families(Report report) {
        int width = report.families().stream()
                .mapToInt(family -> family.verdict().toString().length())
                .max()
                .orElse(1);
        var lines = new ArrayList<String>();
        for (FamilyVerdict family : report.families()) {
            String verdict = family.verdict().toString();
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-10s  %-" + width + "s  %s",
                    family.family(),
                    family.verdict() == FamilyVerdict.Verdict.BROKEN ? verdict.toUpperCase(Locale.ROOT) : verdict,
                    family.tally()));
        }
        return String.join("\n", lines);
    }

    private static String conclusion(Report report) {
        var lines = new ArrayList<String>();
        if (report.stopped().isEmpty()) {
            Coverage.gaps(report).stream()
                    .filter(gap -> !gap.rules().equals(report.unselected()))
                    .forEach(gap -> lines.add(gap.reason() + " (" + Report.ids(gap.rules()) + ")"));
        }
        lines.addAll(report.objections());
        lines.add(report.verdict() + ": " + report.extent() + ".");
        return String.join("\n", lines);
    }
}
