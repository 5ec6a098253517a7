package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Ruling;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        return check(fixture, RuleInfo.allIn(ScriptedRules.class), options);
    }

    static Report check(Fixture fixture, List<RuleInfo> rules, String... options) {
        try (var gate = new Gate(
                options(options),
                "db?password=hunter22",
                rules,
                (rule, given) -> "again db?password=hunter22 " + rule.id() + " " + given)) {
            gate.allowHindsight();
            gate.offer(rules).forEach(rule -> gate.run(fixture, rule));
            Report report = gate.finish();
            gate.write(report);
            return report;
        }
    }

    /** Gives each placeholder of a written baseline a reason. */
    static Path explain(Path baseline) throws IOException {
        return Files.writeString(baseline, Files.readString(baseline).replace(BaselineEntry.PLACEHOLDER, "Accepted"));
    }

    static Map<String, Status> statuses(Report report) {
        return report.rulings().stream()
                .collect(Collectors.toMap(ruling -> ruling.rule().id(), Ruling::status));
    }
}
