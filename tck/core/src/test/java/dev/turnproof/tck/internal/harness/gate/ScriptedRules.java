package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** One rule of each kind that the gate tells apart, in running order. */
public interface ScriptedRules extends Contract {
    void act(Trial trial);

    @Tag("history")
    @Rule(id = "HIST-901", text = "The first holds.", cause = "a slip")
    default void first(Trial trial) {
        act(trial);
    }

    @Tag("history")
    @Rule(id = "HIST-902", text = "The advice is taken.", cause = "a slip", level = Level.SHOULD)
    default void advice(Trial trial) {
        act(trial);
    }

    @Tag("scope")
    @Rule(id = "SCOPE-901", text = "The third holds.", cause = "a slip")
    default void third(Trial trial) {
        act(trial);
    }

    @Tag("revision")
    @Rule(id = "REV-901", text = "The race is fair.", cause = "a slip", phase = Phase.RACE, since = 2)
    default void race(Trial trial) {
        act(trial);
    }

    @Tag("revision")
    @Rule(id = "REV-902", text = "The future holds.", cause = "a slip", since = Rule.LATEST_RULESET + 1)
    default void fromALaterRuleSet(Trial trial) {
        throw new Violation("This rule is not in the rule set.");
    }
}
