package dev.turnproof.bridge.matrix.stock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.gate.Gate;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The kit on each framework: the plain rules pass, and what the tests beside this one show without it is reported. */
class StockRuntimesTest {
    private static final Settings QUICK = Settings.DEFAULT.withEffort(Effort.QUICK);
    private static final String PLAIN = "HIST-101 HIST-102 HIST-105 HIST-110 TERM-101 TERM-102";
    private static final String APPROVALS = " TERM-110 TERM-111";
    private static final String CANCEL = " TERM-120";

    static Stream<Arguments> rulesPassAndBreakAsKnown() {
        return Stream.of(
                arguments(new StockRuntimes.StreamingSpringAi(), PLAIN + CANCEL + " TERM-108", "REV-101"),
                arguments(new StockRuntimes.LangGraph4j(), "HIST-101", "HIST-112"),
                arguments(
                        new StockRuntimes.ClearingLangGraph4j(),
                        PLAIN + APPROVALS + CANCEL + " DUR-103",
                        "HIST-114 TERM-108 HIST-190"),
                arguments(
                        new StockRuntimes.Adk(),
                        PLAIN + APPROVALS + CANCEL + " SCOPE-102",
                        "HIST-112 TERM-112 REV-105"));
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource
    void rulesPassAndBreakAsKnown(Fixture runtime, String passing, String broken) {
        try (Check check = Check.open(runtime, QUICK)) {
            assertThat(rules(passing).stream().map(check::run))
                    .allSatisfy(result ->
                            assertThat(result.status()).as(result.message()).isEqualTo(Status.PASSED));
            assertThat(rules(broken).stream().map(check::run))
                    .allSatisfy(result ->
                            assertThat(result.isBroken()).as(result.rule().id()).isTrue());
        }
    }

    static Stream<Arguments> eachDefectIsAFindingOfItsOwn() {
        return Stream.of(
                arguments(new StockRuntimes.StreamingSpringAi(), "TERM-103 TERM-106"),
                arguments(new StockRuntimes.ClearingLangGraph4j(), "REV-108 REV-190 DUR-106"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void eachDefectIsAFindingOfItsOwn(Fixture runtime, String ids) {
        List<RuleInfo> rules = rules(ids);
        var options = GateOptions.from(name -> Optional.of("quick").filter(value -> name.equals("effort")));
        try (var gate = new Gate(options, "a framework", rules, (rule, given) -> "")) {
            gate.allowHindsight();
            gate.offer(rules).forEach(rule -> gate.run(runtime, rule));
            assertThat(gate.finish().findings())
                    .allMatch(finding -> finding.status() == Status.WARNED)
                    .extracting(finding -> finding.result().rule().id())
                    .contains(ids.split(" ", -1));
        }
    }

    @Test
    void aRuleHasOneLevelOnEveryFramework() {
        List<Fixture> runtimes = List.of(
                new StockRuntimes.LangChain4j(),
                new StockRuntimes.SpringAi(),
                new StockRuntimes.LangGraph4j(),
                new StockRuntimes.Adk());
        for (RuleInfo rule : RuleInfo.allIn(RuntimeContract.class)) {
            assertThat(runtimes.stream().map(runtime -> runtime.levelOf(rule)).distinct())
                    .as(rule.id())
                    .hasSize(1);
        }
        assertThat(rules("HIST-101 REV-101")).map(runtimes.get(0)::levelOf).containsExactly(Level.MUST, Level.SHOULD);
    }

    private static List<RuleInfo> rules(String ids) {
        List<RuleInfo> all = RuleInfo.allIn(RuntimeContract.class);
        return Stream.of(ids.split(" "))
                .map(id -> all.stream()
                        .filter(rule -> rule.id().equals(id))
                        .findFirst()
                        .orElseThrow())
                .toList();
    }
}
