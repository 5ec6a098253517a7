package dev.turnproof.selftest.gallery;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.gate.Gate;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs rules on a subject as the command line does, at quick effort unless the options say otherwise. */
public final class WholeCheck {
    private WholeCheck() {}

    public static Report of(Fixture fixture, List<RuleInfo> rules, Map<String, String> given) {
        var options = new HashMap<>(Map.of("effort", "quick"));
        options.putAll(given);
        try (var gate = new Gate(
                GateOptions.from(name -> Optional.ofNullable(options.get(name))),
                "a subject",
                rules,
                (rule, with) -> "")) {
            gate.allowHindsight();
            gate.offer(rules).stream().sorted(RuleInfo.RUNNING_ORDER).forEach(rule -> gate.run(fixture, rule));
            Report report = gate.finish();
            gate.write(report);
            return report;
        }
    }
}
