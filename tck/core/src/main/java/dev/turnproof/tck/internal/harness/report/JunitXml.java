package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.rule.Family;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The report for CI systems that read JUnit's XML: a suite for each family. It has a failure or an error unless the check passed. */
final class JunitXml {
    /** @param outcome the element that says how it ended, or empty for a pass */
    private record Case(String name, Duration took, String outcome, String headline, String message) {}

    private record Suite(String name, String verdict, String missing, List<Case> cases) {}

    private JunitXml() {}

    static String of(Report report) {
        var suites = new ArrayList<Suite>();
        report.families().stream()
                .sorted(Comparator.comparing(family -> family.findings().isEmpty()))
                .forEach(family -> suites.add(new Suite(
                        "turnproof." + family.family(),
                        family.verdict().toString(),
                        family.missing(),
                        report.rulings().stream()
                                .filter(ruling -> filedUnder(ruling) == family.family())
                                .sorted(Comparator.comparing(
                                        ruling -> !ruling.result().isBroken()))
                                .map(JunitXml::ofRule)
                                .toList())));
        if (!report.gateObjections().isEmpty()) {
            String outcome = report.exitStatus() == Report.FAILS ? "failure" : "error";
            String why = String.join("\n", report.gateObjections());
            suites.add(new Suite(
                    "turnproof.gate",
                    report.verdict(),
                    "",
                    List.of(new Case("gate", Duration.ZERO, outcome, report.verdict(), why))));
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

    /** A failure stands in the suite of the promise that it breaks. */
    private static Family filedUnder(Ruling ruling) {
        return ruling.result().isBroken()
                ? Finding.familyOf(ruling.result())
                : ruling.rule().family();
    }

    private static Case ofRule(Ruling ruling) {
        String outcome = switch (ruling.status()) {
            case PASSED -> ruling.isStale() ? "failure" : "";
            case FAILED -> "failure";
            case INCONCLUSIVE -> "error";
            case WARNED, KNOWN, BLOCKED, NOT_APPLICABLE, NOT_RUN -> "skipped";
        };
        String headline = ruling.isStale() ? "stale in the baseline" : ruling.status() + ": " + ruling.headline();
        return new Case(
                ruling.rule().id() + " " + ruling.text(), ruling.result().took(), outcome, headline, ruling.message());
    }

    private static Markup suite(Suite suite, Report report) {
        return Markup.of(
                """
                <testsuite name="%s" %s skipped="%s">
                <properties><property name="subject" value="%s"/><property name="seed" value="%s"/>
                <property name="verdict" value="%s"/><property name="missing" value="%s"/></properties>
                %s
                </testsuite>""",
                suite.name(),
                counts(suite.cases()),
                count(suite.cases(), "skipped"),
                report.subject(),
                report.settings().seed(),
                suite.verdict(),
                suite.missing(),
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

    /** Without {@code skipped}, which Jenkins' schema allows on a suite but not on the root. */
    private static Markup counts(List<Case> cases) {
        return Markup.of(
                "tests=\"%s\" failures=\"%s\" errors=\"%s\" time=\"%s\"",
                cases.size(),
                count(cases, "failure"),
                count(cases, "error"),
                seconds(cases.stream().map(Case::took).reduce(Duration.ZERO, Duration::plus)));
    }

    private static long count(List<Case> cases, String outcome) {
        return cases.stream().filter(one -> one.outcome().equals(outcome)).count();
    }

    private static BigDecimal seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3);
    }
}
