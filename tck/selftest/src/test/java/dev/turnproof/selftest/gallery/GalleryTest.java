package dev.turnproof.selftest.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.gate.KnownRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GalleryTest {
    static List<Exhibit> faultIsCaughtForItsReason() {
        String wanted = System.getProperty("gallery");
        return wanted == null
                ? Gallery.exhibits().stream()
                        .filter(exhibit -> !KillGalleryTest.takes(exhibit))
                        .toList()
                : Gallery.matching(wanted);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void faultIsCaughtForItsReason(Exhibit exhibit) {
        assertCaught(exhibit);
    }

    static void assertCaught(Exhibit exhibit) {
        RuleResult result = exhibit.run();

        assertThat(exhibit.isCaught(result))
                .withFailMessage(
                        "Expected: %s, saying \"%s\". Status: %s.%n%s",
                        exhibit, exhibit.symptom(), result.status(), result.message())
                .isTrue();
    }

    @Test
    void everyRuleCatchesAFault() {
        var proved =
                Gallery.exhibits().stream().map(exhibit -> exhibit.rule().id()).toList();

        assertThat(KnownRules.all().stream()
                        .map(RuleInfo::id)
                        .filter(id -> !proved.contains(id))
                        .distinct())
                .as("rules that no fault is shown to break")
                .isEmpty();
    }

    @Test
    void faultsHaveNamesOfTheirOwnAndSayHowTheyShow() {
        for (Group group : Gallery.GROUPS) {
            assertThat(group.faults()).extracting(Fault::name).doesNotHaveDuplicates();
            assertThat(group.faults())
                    .filteredOn(fault -> fault.catches().isEmpty())
                    .extracting(Fault::name)
                    .isEmpty();
        }
        assertThat(Gallery.exhibits())
                .filteredOn(exhibit -> exhibit.symptom().matcher("").find())
                .isEmpty();
    }
}
