package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The summary for a pull request. Whatever a subject can influence stands in code, where GitHub makes no link, image or
 * mention of it.
 */
final class MarkdownReport {
    // Together they keep it below the 65,536 characters of a comment on GitHub.
    private static final int MOST_PROBLEMS = 10;
    private static final int LONGEST_BLOCK = 4_000;
    private static final int LONGEST_SPAN = 600;

    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private MarkdownReport() {}

    static String of(Report report) {
        var parts = new ArrayList<String>();
        parts.add("## Turnproof: " + report.verdict().toLowerCase(Locale.ROOT));
        parts.add("Subject " + span(report.subject()) + ": " + report.extent() + ".");
        List<String> problems = Stream.concat(
                        report.findings().stream().map(MarkdownReport::finding),
                        report.looseEnds().stream()
                                .map(ruling -> details(ruling.rule().id() + " " + ruling.label(), ruling.message())))
                .toList();
        problems.stream().limit(MOST_PROBLEMS).forEach(parts::add);
        if (problems.size() > MOST_PROBLEMS) {
            parts.add("And " + (problems.size() - MOST_PROBLEMS) + " more in the HTML report.");
        }
        parts.add("| Family | Verdict | Rules |\n|---|---|---|\n"
                + report.families().stream().map(MarkdownReport::row).collect(Collectors.joining("\n")));
        if (!report.objections().isEmpty()) {
            parts.add(block(String.join("\n", report.objections())));
        }
        if (!report.notes().isEmpty()) {
            parts.add(block(String.join("\n", report.notes())));
        }
        List<Coverage.Gap> gaps = Coverage.gaps(report);
        if (!gaps.isEmpty()) {
            parts.add("### Not checked");
            parts.add(block(gaps.stream().map(Coverage.Gap::toString).collect(Collectors.joining("\n"))));
        }
        return String.join("\n\n", parts) + "\n";
    }

    private static String row(FamilyVerdict family) {
        String verdict = family.verdict() == FamilyVerdict.Verdict.BROKEN
                ? "**" + family.verdict() + "**"
                : family.verdict().toString();
        // In a table a bar ends the cell even inside code, unless it is escaped.
        String missing = family.missing().isEmpty()
                ? ""
                : ". " + span(family.missing().replace("\\", "\\\\")).replace("|", "\\|");
        return "| " + family.family() + " | " + verdict + " | " + family.tally() + missing + " |";
    }

    private static String finding(Finding finding) {
        return details(finding.label() + ", found by " + finding.result().rule().id(), finding.message());
    }

    /** @param label the kit's own words only */
    private static String details(String label, String message) {
        return Markup.of("<details open><summary><b>%s</b></summary>", label) + "\n\n" + block(message)
                + "\n\n</details>";
    }

    private static String span(String text) {
        String line = shorten(text, LONGEST_SPAN).replace('\n', ' ');
        String fence = fence(line, 1);
        return fence + " " + line + " " + fence;
    }

    private static String block(String text) {
        String shown = shorten(text, LONGEST_BLOCK);
        String fence = fence(shown, 3);
        return fence + "text\n" + shown + "\n" + fence;
    }

    /** Keeps the end too, which says how to repeat a failure. */
    private static String shorten(String text, int longest) {
        String shown = Show.visible(text);
        return shown.length() <= longest
                ? shown
                : Show.visible(
                        shown.substring(0, longest / 2) + " [...] " + shown.substring(shown.length() - longest / 2));
    }

    private static String fence(String text, int shortest) {
        int longestRun = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        return "`".repeat(Math.max(shortest, longestRun + 1));
    }
}
