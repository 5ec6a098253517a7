package dev.turnproof.selftest.agent;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Fixture;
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
import java.util.function.Function;

/** Puts the gallery's faulty runtimes behind each protocol, and counts those that the drivers still catch. */
public final class ThroughProtocols {
    private final PrintStream out;

    public ThroughProtocols(PrintStream out) {
        this.out = out;
    }

    /** @return whether the sound runtime conforms, without which a catch would mean nothing */
    public boolean measure(List<Fault> faults) {
        boolean agUi = measure("AG-UI", runtime -> new AgUiFront(runtime).fixture(), faults);
        return measure("A2A", runtime -> new A2aFront(runtime).fixture(), faults) && agUi;
    }

    private boolean measure(String protocol, Function<RuntimeFixture, Fixture> front, List<Fault> faults) {
        List<RuleInfo> rules = RuleInfo.allIn(RuntimeContract.class);
        try (Check check = Check.open(front.apply(Front.soundRuntime()), Settings.DEFAULT.withEffort(Effort.QUICK))) {
            List<RuleResult> alarms =
                    rules.stream().map(check::run).filter(RuleResult::isBroken).toList();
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
                String result = tryRules(front.apply(runtime), fault, own);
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
