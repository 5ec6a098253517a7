package dev.turnproof.selftest.gallery;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.gate.Gate;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A faulty subject under every rule of its kind, to see how many findings its one defect gets. */
record WholeCheck(Exhibit exhibit, Effort effort) {
    private static final int MOST_STEPS = 15;

    List<Finding> findings() {
        // On a store, whatever the engine trips over is blocked by the store's own finding.
        List<RuleInfo> rules = Gallery.GROUPS.stream()
                .filter(group -> exhibit.name().startsWith(group.name() + "/"))
                .flatMap(group -> group.rules().stream())
                .filter(rule -> !isOfStore(exhibit.rule()) || isOfStore(rule))
                .sorted(RuleInfo.RUNNING_ORDER)
                .toList();
        Map<String, String> options = Map.of(
                "effort",
                effort.toString(),
                "timeout",
                exhibit.fault().settings().timeout().toMillis() + "ms");
        try (var gate = new Gate(
                GateOptions.from(name -> Optional.ofNullable(options.get(name))),
                exhibit.name(),
                rules,
                (rule, given) -> "")) {
            gate.allowHindsight();
            Fixture fixture = exhibit.fault().fixture().get();
            gate.offer(rules).forEach(rule -> gate.run(fixture, rule));
            return gate.finish().findings();
        }
    }

    private static boolean isOfStore(RuleInfo rule) {
        return rule.id().matches("\\w+-\\d\\d");
    }

    static boolean isOneShortFinding(List<Finding> findings) {
        return findings.size() == 1 && lines(findings.get(0)) <= MOST_STEPS;
    }

    static String describe(Finding finding) {
        return finding.family() + ", by " + finding.result().rule().id() + " and "
                + finding.blocked().size() + " more, in " + lines(finding) + " steps: "
                + finding.diagnosis()
                        .map(found -> found.signature() + " " + found.needs())
                        .orElse("no diagnosis");
    }

    private static int lines(Finding finding) {
        Evidence evidence = finding.result().evidence();
        return evidence.steps().size() + evidence.timeline().size();
    }
}
