package dev.turnproof.selftest.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.selftest.gallery.WholeCheck;
import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Map;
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
        return WholeCheck.of(ShelfFixture.of(defect), RuleInfo.allIn(TranscriptContract.class), Map.of())
                .findings();
    }
}
