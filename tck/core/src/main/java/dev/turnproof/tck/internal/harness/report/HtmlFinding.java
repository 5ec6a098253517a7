package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One finding, with its case, on the HTML page. */
final class HtmlFinding {
    private static final int MOST_STEPS = 100;

    private HtmlFinding() {}

    static Markup of(Finding finding) {
        Evidence evidence = finding.shownCase();
        var parts = new ArrayList<Markup>();
        if (!evidence.steps().isEmpty()) {
            parts.add(steps(evidence.steps()));
        }
        if (!evidence.timeline().isEmpty()) {
            parts.add(new Timeline(evidence.timeline()).toHtml());
        }
        if (!evidence.problem().isBlank()) {
            parts.add(Markup.of("<pre>%s</pre>", evidence.problem().strip()));
        }
        if (!finding.needs().isEmpty()) {
            parts.add(Markup.of("<p><b>Needs:</b> %s.</p>", String.join("; ", finding.needs())));
        }
        if (!finding.result().cause().isEmpty()) {
            parts.add(Markup.of(
                    "<p><b>Likely cause:</b> %s.</p>", finding.result().cause()));
        }
        parts.add(Markup.of("<p>%s</p>", finding.origin()));
        if (finding.status() == Status.KNOWN) {
            parts.add(Markup.of("<p><b>Known:</b> %s</p>", finding.excuse()));
        }
        parts.add(Markup.of("<p><b>Repeat:</b> <code class=\"command\">%s</code></p>", finding.repeat()));
        return Markup.of(
                """
                <article id="%s" class="%s">
                <h3><span class="badge">%s</span> %s</h3>
                %s
                </article>""",
                finding.name(),
                finding.status(),
                finding.label(),
                finding.sentence(),
                Markup.each(parts, part -> part));
    }

    /** A rule that is undecided, or stale in the baseline. */
    static Markup looseEnd(Ruling ruling) {
        return Markup.of(
                "<article class=\"%s\"><h3><span class=\"badge\">%1$s</span> %s</h3><pre>%s</pre></article>",
                ruling.label(), ruling.name(), ruling.message());
    }

    private static Markup steps(List<Step> steps) {
        List<Integer> shown = IntStream.range(Math.max(0, steps.size() - MOST_STEPS), steps.size())
                .boxed()
                .toList();
        return history(Markup.each(shown, index -> {
            Step step = steps.get(index);
            String expected = step.expected();
            return row(
                    index + 1,
                    step.actor(),
                    step.call(),
                    step.observed(),
                    expected == null ? "" : "expected: " + expected);
        }));
    }

    static Markup history(Markup rows) {
        return Markup.of("""
                <div class="wide"><table class="history">
                <tr><th>#</th><th>Who</th><th>Call</th><th>Observed</th></tr>
                %s
                </table></div>""", rows);
    }

    /** @param objection what is wrong with this step, or empty */
    static Markup row(int number, String actor, String call, String observed, String objection) {
        return Markup.of(
                "<tr class=\"%s\"><td>%s</td><td>%s</td><td>%s</td><td>%s<strong>%s</strong></td></tr>",
                objection.isEmpty() ? "fine" : "wrong", number, actor, call, observed, objection);
    }
}
