package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One rule that did not hold, with its history, on the HTML page. */
final class HtmlFinding {
    private static final int MOST_STEPS = 100;

    private HtmlFinding() {}

    static Markup of(Finding finding) {
        RuleInfo rule = finding.rule();
        Evidence evidence = finding.result().evidence();
        var parts = new ArrayList<Markup>();
        if (!evidence.steps().isEmpty()) {
            parts.add(steps(evidence.steps()));
        }
        if (!evidence.timeline().isEmpty()) {
            parts.add(new Timeline(evidence.timeline()).toHtml());
        }
        String problem = finding.isStale() ? finding.message() : evidence.problem();
        if (!problem.isBlank()) {
            parts.add(Markup.of("<pre>%s</pre>", problem.strip()));
        }
        if (finding.result().isBroken()) {
            parts.add(Markup.of("<p><b>Likely cause:</b> %s.</p>", rule.cause()));
        }
        if (finding.status() == Status.KNOWN) {
            parts.add(Markup.of("<p><b>Known:</b> %s</p>", finding.excuse()));
        }
        parts.add(Markup.of("<p><b>Repeat:</b> <code class=\"command\">%s</code></p>", finding.repeat()));
        return Markup.of(
                """
                <article id="%s" class="%s">
                <h3>%1$s <span class="badge">%2$s</span> <span class="quiet">%s, %s</span></h3>
                <p>%s</p>
                %s
                </article>""",
                rule.id(), finding.label(), rule.family(), rule.level(), rule.text(), Markup.each(parts, part -> part));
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
