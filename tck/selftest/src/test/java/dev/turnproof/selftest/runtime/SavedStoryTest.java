package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.selftest.runtime.agent.Defect;
import dev.turnproof.selftest.runtime.agent.SmallAgents;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.runtime.scenario.StoryRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A shrunk conversation is saved as a story, which fails on its runtime and passes once that is mended. */
class SavedStoryTest {
    @ParameterizedTest
    @CsvSource({
        "ANSWERS_WHATEVER_WAITS, REV-180",
        "CANCEL_STOPS_ONLY_ONE_CALL, TERM-180",
        "DROPS_BLANK_PIECES, HIST-180"
    })
    void theStoryShowsTheDefect(Defect defect, String rule, @TempDir Path folder) throws IOException {
        Settings settings = Settings.DEFAULT.withTimeout(Duration.ofSeconds(5));
        Diagnosis found = run(SmallAgents.with(defect), settings, rule)
                .evidence()
                .diagnosis()
                .orElseThrow();
        Path story = Files.writeString(
                folder.resolve("found.yaml"), found.savedCase().string(Diagnosis.STORY));
        String stories = RuleInfo.allIn(StoryRules.class).stream()
                .filter(one -> one.family() == found.family())
                .findFirst()
                .orElseThrow()
                .id();

        RuleResult faulty = run(SmallAgents.with(defect), settings.withScenarios(story), stories);
        RuleResult mended = run(SmallAgents.with(), settings.withScenarios(story), stories);

        assertThat(faulty.evidence().diagnosis().map(Diagnosis::summary))
                .as(faulty.message())
                .contains(found.summary());
        assertThat(mended.status()).as(mended.message()).isEqualTo(Status.PASSED);
    }

    private static RuleResult run(SmallAgents fixture, Settings settings, String id) {
        try (Check check = Check.open(fixture, settings)) {
            return check.run(RuleInfo.allIn(RuntimeContract.class).stream()
                    .filter(rule -> rule.id().equals(id))
                    .findFirst()
                    .orElseThrow());
        }
    }
}
