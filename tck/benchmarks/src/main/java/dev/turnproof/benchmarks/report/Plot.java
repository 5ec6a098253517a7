package dev.turnproof.benchmarks.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Milliseconds against the length of the history, on logarithmic axes, with one panel for each kind of work. */
public final class Plot {
    public static final String OURS = "Turnproof";

    private static final int WIDTH = 320;
    private static final int LEFT = 60;
    private static final int TOP = 36;
    private static final int DECADE_WIDTH = 78;
    private static final int DECADE_HEIGHT = 44;
    private static final int BOTTOM = TOP + 5 * DECADE_HEIGHT;
    private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73", "#666666");
    private static final List<String> DASHES = List.of("none", "7 3", "3 3", "1 3");

    private record Point(int messages, double millis) {}

    private final Map<String, Map<String, List<Point>>> panels = new LinkedHashMap<>();

    /** A line keeps its style from panel to panel if the lines are added in the same order. */
    public void add(String panel, String line, int messages, double millis) {
        panels.computeIfAbsent(panel, unused -> new LinkedHashMap<>())
                .computeIfAbsent(line, unused -> new ArrayList<>())
                .add(new Point(messages, millis));
    }

    String svg() {
        var svg = new StringBuilder(format("""
                <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d 385' font-family='sans-serif' font-size='12'>
                <title>Median milliseconds against messages in the history, on PostgreSQL</title>
                <rect width='100%%' height='100%%' fill='white'/>
                """, WIDTH * panels.size()));
        int left = 0;
        for (var panel : panels.entrySet()) {
            svg.append(format("<g transform='translate(%d)'>\n", left));
            axes(svg, panel.getKey());
            int index = 0;
            for (var line : panel.getValue().entrySet()) {
                line(svg, index++, line.getKey(), line.getValue());
            }
            svg.append("</g>\n");
            left += WIDTH;
        }
        return svg.append("</svg>\n").toString();
    }

    private static void axes(StringBuilder svg, String title) {
        svg.append(format("<text x='%d' y='20' font-weight='bold'>%s</text>\n", LEFT, title));
        for (int power = -2; power <= 3; power++) {
            double millis = Math.pow(10, power);
            svg.append(format("<path d='M%d %.1f H%.1f' stroke='#ddd'/>\n", LEFT, y(millis), x(10_000)))
                    .append(format(
                            "<text x='%d' y='%.1f' text-anchor='end'>%s ms</text>\n",
                            LEFT - 6, y(millis) + 4, Figures.show(millis)));
        }
        for (int messages = 10; messages <= 10_000; messages *= 10) {
            svg.append(format(
                    "<text x='%.1f' y='%d' text-anchor='middle'>%,d</text>\n", x(messages), BOTTOM + 16, messages));
        }
        svg.append(format(
                "<text x='%.1f' y='%d' text-anchor='middle'>messages in the history</text>\n", x(316), BOTTOM + 34));
    }

    private static void line(StringBuilder svg, int index, String name, List<Point> points) {
        String colour = COLOURS.get(index);
        String path = points.stream()
                .map(point -> format("%.1f %.1f", x(point.messages()), y(point.millis())))
                .collect(Collectors.joining(" L"));
        int legend = BOTTOM + 58 + 18 * index;
        svg.append(format(
                        "<path d='M%s M%d %d h28' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>\n",
                        path, LEFT, legend, colour, DASHES.get(index)))
                .append(format("<text x='%d' y='%d'>%s</text>\n", LEFT + 36, legend + 4, name));
        points.forEach(point -> svg.append(format(
                "<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>\n", x(point.messages()), y(point.millis()), colour)));
    }

    private static double x(int messages) {
        return LEFT + (Math.log10(messages) - 1) * DECADE_WIDTH;
    }

    private static double y(double millis) {
        return BOTTOM - (Math.log10(millis) + 2) * DECADE_HEIGHT;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
