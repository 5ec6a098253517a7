package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Drives a gate over the scripted rules. */
final class Gates {
    private Gates() {}

    /** @param options each as name=value */
    static GateOptions options(String... options) {
        Map<String, String> values = Arrays.stream(options)
                .map(option -> option.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return GateOptions.from(name -> Optional.ofNullable(values.get(name)));
    }

    static Report check(Map<String, Status> outcomes, String... options) {
        return check(new Scripted(outcomes), options);
    }

    static Report check(Fixture fixture, String... options) {
        List<RuleInfo> rules = RuleInfo.allIn(ScriptedRules.class);
        try (var gate = new Gate(
                options(options), "db?password=hunter22", rules, rule -> "again db?password=hunter22 " + rule.id())) {
            gate.offer(rules).forEach(rule -> gate.run(fixture, rule));
            Report report = gate.finish();
            gate.write(report);
            return report;
        }
    }

    static Map<String, Status> statuses(Report report) {
        return report.findings().stream()
                .collect(Collectors.toMap(finding -> finding.rule().id(), Finding::status));
    }
}
