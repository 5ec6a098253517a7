package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The report for a terminal or a build log. */
public final class TextReport {
    private TextReport() {}

    /** The findings, the verdict for each family, and the conclusion. */
    public static String full(Report report) {
        if (report.checked() == 0 && report.stopped().isPresent()) {
            return BuildLog.inert(conclusion(report));
        }
        var parts = new ArrayList<String>();
        for (Finding finding : report.findings()) {
            parts.add(
                    finding.status() == Status.KNOWN
                            ? finding.title() + "\n" + finding.origin() + "\nKnown: " + finding.excuse()
                            : finding.message());
        }
        report.looseEnds().forEach(ruling -> parts.add(ruling.message()));
        parts.add(families(report));
        parts.add(conclusion(report));
        return BuildLog.inert(String.join("\n\n", parts));
    }

    /** The same without the findings' cases, for a test runner that shows them itself. */
    public static String summary(Report report) {
        var parts = new ArrayList<String>();
        parts.add("Turnproof: " + report.subject());
        report.findings().forEach(finding -> parts.add(finding.title() + "\n" + finding.origin()));
        parts.add(families(report));
        parts.add(conclusion(report));
        return BuildLog.inert(String.join("\n\n", parts));
    }

    private static String families(Report report) {
        List<FamilyVerdict> families = report.families();
        int width = families.stream()
                .mapToInt(family -> family.verdict().toString().length())
                .max()
                .orElse(1);
        var lines = new ArrayList<String>();
        for (FamilyVerdict family : families) {
            String verdict = family.verdict().toString();
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-10s  %-" + width + "s  %s",
                    family.family(),
                    family.verdict() == FamilyVerdict.Verdict.BROKEN ? verdict.toUpperCase(Locale.ROOT) : verdict,
                    family.tally() + (family.missing().isEmpty() ? "" : ". " + family.missing())));
        }
        return String.join("\n", lines);
    }

    private static String conclusion(Report report) {
        var lines = new ArrayList<>(report.notes());
        if (report.stopped().isEmpty()) {
            Coverage.gaps(report).stream()
                    .filter(gap -> !gap.rules().equals(report.unselected()))
                    .forEach(gap -> lines.add(gap.toString()));
        }
        lines.addAll(report.objections());
        lines.add(report.verdict() + ": " + report.extent() + ".");
        return String.join("\n", lines);
    }
}
