package dev.turnproof.selftest.agent;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.http.A2aContract;
import dev.turnproof.tck.http.AgUiContract;
import dev.turnproof.tck.http.subject.A2aAgent;
import dev.turnproof.tck.http.subject.AgUiAgent;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.RuntimeFixture;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Puts the gallery's faulty runtimes behind each protocol, and counts those that the drivers still catch. */
public final class ThroughProtocols {
    // The kit cannot choose how a server's tenants are spelled, so its user has to. A front's tenant is its token.
    private static final String[] ALIKE_BUT_FOR_CASE = {"token-of-acme-4c1d7e", "token-of-ACME-4c1d7e"};
    private static final String[] ALIKE_BUT_FOR_PUNCTUATION = {"token-of-acme-4c1d7e", "token-of.acme-4c1d7e"};

    private final PrintStream out;

    public ThroughProtocols(PrintStream out) {
        this.out = out;
    }

    /** @return whether the sound runtime conforms, without which a catch would mean nothing */
    public boolean measure(List<Fault> faults) {
        boolean agUi = measure(
                "AG-UI",
                AgUiContract.class,
                (runtime, tenants) ->
                        new AgUiAgent(new AgUiFront(runtime).deployment().withTokens(tenants)),
                faults);
        return measure(
                        "A2A",
                        A2aContract.class,
                        (runtime, tenants) ->
                                new A2aAgent(new A2aFront(runtime).deployment().withTokens(tenants)),
                        faults)
                && agUi;
    }

    private boolean measure(
            String protocol,
            Class<?> contract,
            BiFunction<RuntimeFixture, String[], Fixture> front,
            List<Fault> faults) {
        List<RuleInfo> rules = RuleInfo.allIn(RuntimeContract.class);
        List<RuleInfo> ofProtocol = RuleInfo.allIn(contract).stream()
                .filter(rule -> !rules.contains(rule))
                .toList();
        try (Check check = Check.open(
                front.apply(Front.soundRuntime(), ALIKE_BUT_FOR_CASE), Settings.DEFAULT.withEffort(Effort.QUICK))) {
            List<RuleResult> alarms = RuleInfo.allIn(contract).stream()
                    .map(check::run)
                    .filter(RuleResult::isBroken)
                    .toList();
            if (!alarms.isEmpty()) {
                alarms.forEach(
                        alarm -> out.println("The sound runtime fails through " + protocol + ": " + alarm.message()));
                return false;
            }
        }
        var counts = new TreeMap<String, Integer>();
        for (Fault fault : faults) {
            List<RuleInfo> own = rules.stream()
                    .filter(rule -> fault.catches().stream()
                            .anyMatch(expected -> expected.rule().equals(rule.id())))
                    .toList();
            if (!own.isEmpty() && fault.fixture().get() instanceof RuntimeFixture runtime) {
                String result = tryRules(front.apply(runtime, ALIKE_BUT_FOR_CASE), fault, own);
                if (result.startsWith("not caught")) {
                    List<RuleInfo> more =
                            Stream.concat(own.stream(), ofProtocol.stream()).toList();
                    result = tryRules(front.apply(runtime, ALIKE_BUT_FOR_PUNCTUATION), fault, more);
                }
                counts.merge(result.replaceFirst(":.*", ""), 1, Integer::sum);
                out.println(protocol + "  " + fault.name() + "  " + result);
            }
        }
        out.println(protocol + ": " + counts);
        return true;
    }

    private static String tryRules(Fixture agent, Fault fault, List<RuleInfo> rules) {
        try (Check check = Check.open(agent, fault.settings())) {
            var results = new ArrayList<RuleResult>();
            for (RuleInfo rule : rules) {
                RuleResult result = check.run(rule);
                if (result.isBroken()) {
                    return "caught: " + rule.id();
                }
                results.add(result);
            }
            return results.stream()
                    .filter(result -> result.status() != Status.NOT_APPLICABLE)
                    .map(result -> "not caught: " + result.rule().id() + " " + result.status())
                    .findFirst()
                    .orElse("not applicable: " + results.get(0).evidence().problem());
        } catch (CannotRunException e) {
            return "refused: " + e.getMessage();
        }
    }
}
