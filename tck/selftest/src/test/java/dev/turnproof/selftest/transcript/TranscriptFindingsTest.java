package dev.turnproof.selftest.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.internal.harness.gate.Gate;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One defect gives one finding, under the promise that it breaks. */
class TranscriptFindingsTest {
    @ParameterizedTest
    @CsvSource({
        "a tool message cannot be read, HISTORY, a tool message",
        "positions sort as text, HISTORY, 11 messages or more; 10 pass",
        "the backend keeps nothing, DURABILITY, an outage of the backend"
    })
    void oneDefectIsOneFinding(String name, Family family, String need) {
        Defect defect = Defect.all().stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow();

        assertThat(findingsOn(defect)).singleElement().satisfies(finding -> {
            assertThat(finding.family()).isEqualTo(family);
            assertThat(finding.diagnosis().orElseThrow().needs()).containsExactly(need);
        });
    }

    static List<Finding> findingsOn(Defect defect) {
        List<RuleInfo> rules = RuleInfo.allIn(TranscriptContract.class);
        var options = GateOptions.from(name -> Optional.of("quick").filter(value -> name.equals("effort")));
        var fixture = ShelfFixture.of(defect);
        try (var gate = new Gate(options, defect.name(), rules, (rule, given) -> "")) {
            gate.allowHindsight();
            gate.offer(rules).stream().sorted(RuleInfo.RUNNING_ORDER).forEach(rule -> gate.run(fixture, rule));
            return gate.finish().findings();
        }
    }
}
