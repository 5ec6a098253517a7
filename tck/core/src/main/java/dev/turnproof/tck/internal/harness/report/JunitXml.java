package dev.turnproof.tck.internal.harness.report;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The report for CI systems that read JUnit's XML: a suite for each family. It has a failure or an error unless the check passed. */
final class JunitXml {
    /** @param outcome the element that says how it ended, or empty for a pass */
    private record Case(String name, Duration took, String outcome, String headline, String message) {}

    private record Suite(String name, List<Case> cases) {}

    private JunitXml() {}

    static String of(Report report) {
        var suites = new ArrayList<Suite>();
        for (FamilyVerdict family : report.families()) {
            if (!family.findings().isEmpty()) {
                suites.add(new Suite(
                        "turnproof." + family.family(),
                        family.findings().stream().map(JunitXml::ofRule).toList()));
            }
        }
        if (!report.gateObjections().isEmpty()) {
            String outcome = report.exitStatus() == Report.FAILS ? "failure" : "error";
            String why = String.join("\n", report.gateObjections());
            suites.add(new Suite(
                    "turnproof.gate", List.of(new Case("gate", Duration.ZERO, outcome, report.verdict(), why))));
        }
        List<Case> all =
                suites.stream().flatMap(suite -> suite.cases().stream()).toList();
        return Markup.of("""
                <?xml version="1.0" encoding="UTF-8"?>
                <testsuites name="turnproof" %s>
                %s
                </testsuites>
                """, counts(all), Markup.each(suites, suite -> suite(suite, report)))
                .toString();
    }

    private static Case ofRule(Finding finding) {
        String outcome = switch (finding.status()) {
            case PASSED -> finding.isStale() ? "failure" : "";
            case FAILED -> "failure";
            case INCONCLUSIVE -> "error";
            case WARNED, KNOWN, BLOCKED, NOT_APPLICABLE, NOT_RUN -> "skipped";
        };
        String headline = finding.isStale() ? "stale in the baseline" : finding.status() + ": " + finding.headline();
        return new Case(
                finding.rule().id() + " " + finding.rule().text(),
                finding.result().took(),
                outcome,
                headline,
                finding.message());
    }

    private static Markup suite(Suite suite, Report report) {
        return Markup.of(
                """
                <testsuite name="%s" %s>
                <properties><property name="subject" value="%s"/><property name="seed" value="%s"/></properties>
                %s
                </testsuite>""",
                suite.name(),
                counts(suite.cases()),
                report.subject(),
                report.settings().seed(),
                Markup.each(suite.cases(), one -> testCase(suite, one)));
    }

    private static Markup testCase(Suite suite, Case one) {
        Markup outcome = one.outcome().isEmpty()
                ? Markup.NONE
                : Markup.of("<%s message=\"%s\">%s</%1$s>", one.outcome(), one.headline(), one.message());
        return Markup.of(
                "<testcase classname=\"%s\" name=\"%s\" time=\"%s\">%s</testcase>",
                suite.name(), one.name(), seconds(one.took()), outcome);
    }

    private static Markup counts(List<Case> cases) {
        Map<String, Long> outcomes =
                cases.stream().collect(Collectors.groupingBy(Case::outcome, Collectors.counting()));
        return Markup.of(
                "tests=\"%s\" failures=\"%s\" errors=\"%s\" skipped=\"%s\" time=\"%s\"",
                cases.size(),
                outcomes.getOrDefault("failure", 0L),
                outcomes.getOrDefault("error", 0L),
                outcomes.getOrDefault("skipped", 0L),
                seconds(cases.stream().map(Case::took).reduce(Duration.ZERO, Duration::plus)));
    }

    private static BigDecimal seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3);
    }
}
