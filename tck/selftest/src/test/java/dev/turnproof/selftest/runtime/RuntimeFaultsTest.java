package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.check.Check;
import dev.turnproof.tck.check.Effort;
import dev.turnproof.tck.check.RuleResult;
import dev.turnproof.tck.check.Settings;
import dev.turnproof.tck.check.Status;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.engine.EngineRules;
import dev.turnproof.tck.runtime.rules.RuntimeRules;
import dev.turnproof.tck.scenario.StoryRules;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RuntimeFaultsTest {
    private static final List<RuleInfo> RULES = RuleInfo.allIn(RuntimeRules.class, StoryRules.class, EngineRules.class);

    static Stream<Arguments> catches() {
        return RuntimeFault.all().stream()
                .flatMap(fault -> fault.caughtBy().keySet().stream().map(rule -> Arguments.of(rule, fault)));
    }

    @ParameterizedTest(name = "{0} catches: {1}")
    @MethodSource
    void catches(String id, RuntimeFault fault) {
        RuleInfo rule = RULES.stream()
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow();
        // The first call to a child JVM also loads its HTTP client.
        Duration brief = Duration.ofSeconds(rule.phase() == Phase.KILL ? 4 : 2);
        try (Check check =
                Check.open(fault.fixture(), fault.hangs() ? Settings.DEFAULT.withTimeout(brief) : Settings.DEFAULT)) {
            RuleResult result = check.run(rule);

            assertThat(result.isBroken())
                    .as("%s: %s", result.status(), result.message())
                    .isTrue();
            assertThat(result.evidence().problem()).contains(fault.caughtBy().get(id));
        }
    }

    @Test
    void everyRuleCatchesSomething() {
        assertThat(RuntimeFault.all().stream()
                        .flatMap(fault -> fault.caughtBy().keySet().stream())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        RULES.stream().map(RuleInfo::id).toList());
    }

    @Test
    void faultsHaveNamesOfTheirOwnAndSayHowTheyShow() {
        assertThat(RuntimeFault.all())
                .allSatisfy(fault ->
                        assertThat(fault.caughtBy().values()).isNotEmpty().doesNotContain(""))
                .extracting(RuntimeFault::name)
                .doesNotHaveDuplicates();
    }

    @Test
    void withNothingOverriddenTheSubjectsAreSound() {
        assertSound(RuntimeFault.layered("sound", Layer::new), RuleInfo.allIn(EngineRules.class));
        assertSound(
                RuntimeFault.fault("sound", SoundRuntime::new),
                RuleInfo.allIn(RuntimeRules.class).stream()
                        .filter(rule -> rule.phase() != Phase.KILL)
                        .toList());
    }

    private static void assertSound(RuntimeFault sound, List<RuleInfo> rules) {
        try (Check check = Check.open(sound.fixture(), Settings.DEFAULT.withEffort(Effort.QUICK))) {
            assertThat(rules.stream()
                            .map(check::run)
                            .filter(result -> result.status() != Status.PASSED)
                            .map(RuleResult::message))
                    .isEmpty();
        }
    }
}
