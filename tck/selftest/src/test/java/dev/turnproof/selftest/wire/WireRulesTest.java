package dev.turnproof.selftest.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.check.Check;
import dev.turnproof.tck.check.Effort;
import dev.turnproof.tck.check.RuleResult;
import dev.turnproof.tck.check.Settings;
import dev.turnproof.tck.check.Status;
import dev.turnproof.tck.http.WireContract;
import dev.turnproof.tck.http.rules.ClientRules;
import dev.turnproof.tck.http.rules.ServerRules;
import dev.turnproof.tck.http.subject.ServerFixture;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WireRulesTest {

    private static final List<RuleInfo> RULES = RuleInfo.allIn(WireContract.class);
    private static final Settings QUICK = Settings.DEFAULT.withEffort(Effort.QUICK);

    /** A busy machine can hide a race, or use up a short timeout on an innocent call. */
    private static final int ATTEMPTS = 3;

    static Stream<Named<Integer>> faults() {
        List<WireFault> all = WireFault.all();
        return IntStream.range(0, all.size()).mapToObj(i -> Named.of(all.get(i).toString(), i));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void faultIsCaughtForItsReason(int index) {
        Pattern symptom = Pattern.compile(WireFault.all().get(index).symptom());
        RuleResult result;
        int attempts = 0;
        do {
            // Faults keep state, so each attempt gets a new one.
            result = run(WireFault.all().get(index));
        } while (!symptom.matcher(result.evidence().problem()).find() && ++attempts < ATTEMPTS);

        assertThat(result.isBroken()).as(result.message()).isTrue();
        assertThat(result.evidence().problem()).containsPattern(symptom);
    }

    @Test
    void everyRuleCatchesAFault() {
        assertThat(WireFault.all())
                .extracting(WireFault::rule)
                .hasSameElementsAs(RULES.stream().map(RuleInfo::id).toList());
    }

    @Test
    void theLayerThatFaultsAreBuiltOnIsInnocent() {
        // A child JVM cannot build it.
        var rules = RuleInfo.allIn(ServerRules.class).stream().filter(rule -> rule.phase() != Phase.KILL);

        expectPasses(Front.changingEvents(List::of), rules.toList());
    }

    @Test
    void theClientThatFaultsAreBuiltOnIsInnocent() {
        expectPasses(ClientFaults.serverWith(PlainClient::new), RuleInfo.allIn(ClientRules.class));
    }

    private static void expectPasses(ServerFixture fixture, List<RuleInfo> rules) {
        try (Check check = Check.open(fixture, QUICK)) {
            assertThat(rules)
                    .map(check::run)
                    .allSatisfy(result ->
                            assertThat(result.status()).as(result.message()).isEqualTo(Status.PASSED));
        }
    }

    private static RuleResult run(WireFault fault) {
        try (Check check =
                Check.open(fault.fixture(), fault.hangs() ? QUICK.withTimeout(Duration.ofSeconds(2)) : QUICK)) {
            return check.run(RULES.stream()
                    .filter(rule -> rule.id().equals(fault.rule()))
                    .findFirst()
                    .orElseThrow());
        }
    }
}
