package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The report for people: one page that needs no script and loads nothing. */
final class HtmlReport {
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Turnproof: %1$s</title>
            <style>
            %2$s</style>
            </head>
            <body>
            <header class="exit-%3$s">
            <p class="brand">Turnproof report</p>
            <h1>%1$s</h1>
            <p><code>%4$s</code></p>
            <p class="quiet">%5$s, rule set %6$s.</p>
            %7$s
            </header>
            <main>
            %8$s
            <div class="families">
            %9$s
            </div>
            %10$s
            </main>
            </body>
            </html>
            """;

    private HtmlReport() {}

    static String of(Report report) {
        List<Markup> sections = List.of(
                section("Undecided or stale", report.looseEnds(), HtmlFinding::looseEnd),
                section("Not checked", Coverage.gaps(report), HtmlReport::gap),
                coverage(report),
                section(
                        "All rules",
                        report.families().stream()
                                .filter(family -> !family.rulings().isEmpty())
                                .toList(),
                        HtmlReport::rules));
        return Markup.of(
                        PAGE,
                        report.verdict(),
                        style(),
                        report.exitStatus(),
                        report.subject(),
                        report.extent(),
                        report.ruleset(),
                        Markup.each(
                                report.objections(),
                                objection -> Markup.of("<p class=\"objection\">%s</p>", objection)),
                        section("Findings", report.findings(), HtmlFinding::of),
                        Markup.each(report.families(), HtmlReport::card),
                        Markup.each(sections, section -> section))
                .toString();
    }

    private static Markup style() {
        try (InputStream css = Objects.requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            return Markup.of(new String(css.readAllBytes(), StandardCharsets.UTF_8).replace("%", "%%"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> Markup section(String title, List<T> items, Function<T, Markup> item) {
        return items.isEmpty()
                ? Markup.NONE
                : Markup.of("<section><h2>%s</h2>\n%s\n</section>", title, Markup.each(items, item));
    }

    private static Markup card(FamilyVerdict family) {
        return Markup.of(
                """
                <div class="family %s">
                <h2>%s</h2><span class="badge">%s</span>
                <p>%s</p>
                <div class="marks" aria-hidden="true">%s</div>
                <p class="quiet">%s</p>%s
                </div>""",
                family.verdict().toString().replace(' ', '-'),
                family.family(),
                family.verdict(),
                family.family().promise(),
                Markup.each(
                        family.rulings(),
                        ruling -> Markup.of(
                                "<i class=\"%s\" title=\"%s %1$s\"></i>",
                                ruling.isDiverted() ? Status.BLOCKED : ruling.label(),
                                ruling.rule().id())),
                family.tally(),
                family.missing().isEmpty() ? Markup.NONE : Markup.of("<p class=\"missing\">%s</p>", family.missing()));
    }

    private static Markup gap(Coverage.Gap gap) {
        return Markup.of(
                "<details><summary>%s <span class=\"quiet\">%s</span></summary><ul>\n%s\n</ul></details>",
                gap.reason(),
                Show.count(gap.rules().size(), "rule"),
                Markup.each(
                        gap.rules(),
                        rule -> Markup.of("<li>%s <span class=\"quiet\">%s</span></li>", rule.id(), rule.text())));
    }

    private static Markup coverage(Report report) {
        return Markup.of(
                "<section class=\"columns\">%s%s%s%s</section>",
                list("About the subject", report.notes()),
                list("Tried", Coverage.tried(report)),
                list("Not tried", Coverage.notTried(report)),
                list("Declared limits", Coverage.limits(report)));
    }

    private static Markup list(String title, List<String> items) {
        return items.isEmpty()
                ? Markup.NONE
                : Markup.of(
                        "<div><h2>%s</h2><ul>\n%s\n</ul></div>",
                        title, Markup.each(items, item -> Markup.of("<li>%s</li>", item)));
    }

    private static Markup rules(FamilyVerdict family) {
        return Markup.of("""
                <details><summary><b>%s</b> <span class="quiet">%s</span></summary>
                <div class="wide"><table class="rules">
                <tr><th>Rule</th><th>Status</th><th>Level</th><th>Promise</th><th>Time</th></tr>
                %s
                </table></div></details>""", family.family(), family.tally(), Markup.each(family.rulings(), HtmlReport::rule));
    }

    private static Markup rule(Ruling ruling) {
        RuleInfo rule = ruling.rule();
        return Markup.of(
                "<tr class=\"%s\"><td>%s</td><td><span class=\"badge\">%1$s</span></td><td>%s</td><td>%s <span class=\"quiet\">%s</span></td><td>%s</td></tr>",
                ruling.label(),
                ruling.finding()
                        .map(finding -> Markup.of("<a href=\"#%s\">%s</a>", finding.name(), rule.id()))
                        .orElse(Markup.of("%s", rule.id())),
                rule.level(),
                ruling.text(),
                ruling.result().isBroken() || ruling.status() == Status.INCONCLUSIVE ? "" : ruling.message(),
                Show.duration(ruling.result().took()));
    }
}
