package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.selftest.gallery.WholeCheck;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A runtime's defect is one finding, under the promise that it breaks, whichever examples and conversations meet it. */
class RuntimeFindingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            request-ids-are-ignored                    | SCOPE-190,REV-107          | REVISION
            a-cancel-is-only-noted                     | TERM-120,TERM-121,TERM-128 | TERMINAL
            the-result-is-the-first-piece-of-the-reply | HIST-101,HIST-180          | TERMINAL
            prompts-are-trimmed                        | HIST-104,HIST-190          | HISTORY
            """)
    void oneDefectIsOneFinding(String defect, String rules, Family family) {
        var fixture = RuntimeFaults.all().stream()
                .filter(fault -> fault.name().equals(defect))
                .findFirst()
                .orElseThrow()
                .fixture();

        List<Finding> findings = WholeCheck.of(
                        fixture.get(), RuleInfo.allIn(RuntimeContract.class), Map.of("only", rules))
                .findings();

        assertThat(findings).singleElement().extracting(Finding::families).isEqualTo(List.of(family));
    }
}
