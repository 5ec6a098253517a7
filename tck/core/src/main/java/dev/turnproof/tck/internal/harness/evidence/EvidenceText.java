package dev.turnproof.tck.internal.harness.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Lays evidence out as plain text. */
public final class EvidenceText {
    public static final int MOST_STEPS = 24;
    private static final int WIDEST_COLUMN = 48;
    private static final int BAR = 24;

    private EvidenceText() {}

    public static String of(Evidence evidence) {
        var parts = new ArrayList<String>();
        if (!evidence.steps().isEmpty()) {
            parts.add(steps(evidence.steps()));
        }
        if (!evidence.timeline().isEmpty()) {
            parts.add(timeline(evidence.timeline()));
        }
        if (!evidence.problem().isBlank()) {
            parts.add(evidence.problem().strip());
        }
        return String.join("\n\n", parts);
    }

    private static String steps(List<Step> steps) {
        int skipped = Math.max(0, steps.size() - MOST_STEPS);
        var rows = new ArrayList<List<String>>();
        for (int i = skipped; i < steps.size(); i++) {
            Step step = steps.get(i);
            String expected = step.expected() == null ? "" : "expected: " + step.expected();
            rows.add(List.of(String.valueOf(i + 1), step.actor(), step.call(), arrow(step.observed()), expected));
        }
        return (skipped == 0 ? "" : "  (after " + Show.count(skipped, "earlier step") + ")\n") + table(rows);
    }

    /** One row for each call, with a bar from its start to its end. Only the order of those moments is to scale. */
    private static String timeline(List<Span> timeline) {
        List<Long> moments = timeline.stream()
                .flatMap(span -> List.of(span.startNanos(), span.endNanos()).stream())
                .distinct()
                .sorted()
                .toList();
        var rows = new ArrayList<List<String>>();
        timeline.stream().sorted(Comparator.comparingLong(Span::startNanos)).forEach(span -> {
            int width = Math.max(1, BAR / moments.size());
            int from = moments.indexOf(span.startNanos()) * width;
            int to = moments.indexOf(span.endNanos()) * width;
            String bar = " ".repeat(from) + (to == from ? "X" : "[" + "=".repeat(to - from - 1) + "]");
            String mark = span.kind() == Span.Kind.IMPOSSIBLE ? "<- impossible" : "";
            rows.add(List.of(span.lane(), bar, span.call(), arrow(span.observed()), mark));
        });
        return table(rows);
    }

    private static String arrow(String observed) {
        return observed.isEmpty() ? "" : "-> " + observed;
    }

    private static String table(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                int width = row.get(i).length();
                widths[i] = Math.max(widths[i], width > WIDEST_COLUMN ? 0 : width);
            }
        }
        var lines = new ArrayList<String>();
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                if (widths[i] > 0 || !row.get(i).isEmpty()) {
                    line.append(String.format(Locale.ROOT, "  %-" + Math.max(1, widths[i]) + "s", row.get(i)));
                }
            }
            lines.add(line.toString().stripTrailing());
        }
        return String.join("\n", lines);
    }
}
