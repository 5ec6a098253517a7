package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.evidence.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The picture of a race or a crash: a lane for each thread or process, and a bar for each call. Starts and ends are
 * spaced evenly, since their order decides what overlaps and a slow call would squeeze the others to nothing.
 */
final class Timeline {
    private static final int WIDTH = 940;
    private static final int MARGIN = 12;
    private static final int NARROWEST_STEP = 28;
    private static final int PAUSE = 14;
    private static final int ROW = 46;
    private static final int BAR = 36;
    private static final int TOP = 22;
    private static final int LETTER = 7;
    private static final int LONGEST_LANE = 22;

    /** A lane takes another row where its calls overlap. */
    private record Row(String lane, List<Integer> calls) {}

    private final List<Span> spans;
    private final List<Long> moments;
    private final List<Row> rows = new ArrayList<>();
    private final int left;
    /** How far to the right of the first moment each one is drawn. */
    private final int[] offsets;

    Timeline(List<Span> timeline) {
        spans = timeline.stream()
                .sorted(Comparator.comparingLong(Span::startNanos))
                .toList();
        moments = spans.stream()
                .flatMap(span -> Stream.of(span.startNanos(), span.endNanos()))
                .distinct()
                .sorted()
                .toList();
        indexes().stream()
                .filter(index -> spans.get(index).kind() != Span.Kind.KILL)
                .forEach(this::place);
        rows.sort(Comparator.comparing(Row::lane));
        left = 2 * MARGIN
                + LETTER
                        * Math.min(
                                LONGEST_LANE,
                                rows.stream()
                                        .mapToInt(row -> row.lane().length())
                                        .max()
                                        .orElse(0));
        offsets = spread(WIDTH - left - 2 * MARGIN);
    }

    /** The room goes to the stretches in which a call is under way. */
    private int[] spread(int room) {
        int stretches = moments.size() - 1;
        int busy = (int) IntStream.range(0, stretches).filter(this::isBusyAfter).count();
        int step = Math.max(NARROWEST_STEP, (room - PAUSE * (stretches - busy)) / Math.max(1, busy));
        int[] spread = new int[moments.size()];
        for (int i = 0; i < stretches; i++) {
            spread[i + 1] = spread[i] + (isBusyAfter(i) ? step : PAUSE);
        }
        return spread;
    }

    private boolean isBusyAfter(int moment) {
        long nanos = moments.get(moment);
        return spans.stream()
                .anyMatch(span -> span.startNanos() == nanos || (span.startNanos() < nanos && nanos < span.endNanos()));
    }

    private List<Integer> indexes() {
        return IntStream.range(0, spans.size()).boxed().toList();
    }

    private void place(int index) {
        Span span = spans.get(index);
        for (Row row : rows) {
            if (row.lane().equals(span.lane())
                    && spans.get(row.calls().get(row.calls().size() - 1)).endNanos() <= span.startNanos()) {
                row.calls().add(index);
                return;
            }
        }
        rows.add(new Row(span.lane(), new ArrayList<>(List.of(index))));
    }

    /** The picture, and under it the same calls in full. */
    Markup toHtml() {
        int width = Math.max(WIDTH, left + offsets[offsets.length - 1] + 2 * MARGIN);
        int height = TOP + ROW * rows.size() + MARGIN;
        List<Integer> kills = indexes().stream()
                .filter(index -> spans.get(index).kind() == Span.Kind.KILL)
                .toList();
        return Markup.of(
                """
                <div class="wide"><svg role="img" aria-label="Timeline of the calls in the next table" width="%s" height="%s">
                %s
                %s
                </svg></div>
                <p class="quiet">Time runs to the right, in order but not to scale. Calls whose bars overlap may take effect in either order.</p>
                %s""",
                width,
                height,
                Markup.each(IntStream.range(0, rows.size()).boxed().toList(), row -> row(row, width)),
                Markup.each(kills, index -> kill(index, height)),
                HtmlFinding.history(Markup.each(indexes(), this::tableRow)));
    }

    private Markup row(int number, int width) {
        int y = TOP + ROW * number;
        return Markup.of(
                "<line class=\"lane\" x1=\"%s\" x2=\"%s\" y1=\"%s\" y2=\"%3$s\"/><text x=\"%s\" y=\"%s\">%s</text>\n%s",
                left,
                width - MARGIN,
                y + BAR / 2,
                MARGIN,
                y + BAR / 2 + 4,
                fit(rows.get(number).lane(), LONGEST_LANE),
                Markup.each(rows.get(number).calls(), index -> bar(index, y)));
    }

    private Markup bar(int index, int y) {
        Span span = spans.get(index);
        int x = x(span.startNanos());
        int width = Math.max(NARROWEST_STEP - 4, x(span.endNanos()) - x);
        int letters = (width - 8) / LETTER;
        String number = String.valueOf(index + 1);
        boolean roomy = letters >= number.length() + 5;
        return Markup.of(
                """
                <g class="%s"><title>%s: %s</title><rect x="%s" y="%s" width="%s" height="%s" rx="5"/>\
                <text x="%s" y="%s">%s</text><text class="answer" x="%8$s" y="%s">%s</text></g>""",
                span.kind().name().toLowerCase(Locale.ROOT),
                span.call(),
                span.observed(),
                x,
                y,
                width,
                BAR,
                x + 5,
                y + 15,
                roomy ? fit(number + " " + span.call(), letters) : number,
                y + 29,
                roomy ? fit(span.observed(), letters) : "");
    }

    private Markup kill(int index, int height) {
        int x = x(spans.get(index).startNanos());
        return Markup.of(
                "<g class=\"kill\"><line x1=\"%s\" x2=\"%1$s\" y1=\"%s\" y2=\"%s\"/><text x=\"%1$s\" y=\"%s\">%s kill</text></g>",
                x, TOP - 4, height - 4, TOP - 8, index + 1);
    }

    private Markup tableRow(int index) {
        Span span = spans.get(index);
        return HtmlFinding.row(
                index + 1,
                span.lane(),
                span.call(),
                span.observed(),
                span.kind() == Span.Kind.IMPOSSIBLE ? "no order of the calls explains this" : "");
    }

    private int x(long nanos) {
        return left + offsets[Collections.binarySearch(moments, nanos)];
    }

    private static String fit(String text, int letters) {
        return text.codePointCount(0, text.length()) <= letters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, letters - 1)) + "\u2026";
    }
}
