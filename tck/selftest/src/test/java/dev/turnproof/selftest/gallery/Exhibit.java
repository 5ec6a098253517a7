package dev.turnproof.selftest.gallery;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.evidence.EvidenceText;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.regex.Pattern;

/** One fault facing one rule that must catch it. */
record Exhibit(String name, Fault fault, RuleInfo rule, Pattern symptom) {
    /** Luck can hide a race, and a busy machine can use up a short timeout on an innocent call. */
    private static final int SEEDS_FOR_TIMING = 10;

    boolean dependsOnTiming() {
        return fault.racy() || rule.dependsOnTiming();
    }

    RuleResult run() {
        RuleResult result = run(0);
        for (int i = 1; i < SEEDS_FOR_TIMING && dependsOnTiming() && !isCaught(result); i++) {
            result = run(i);
        }
        return result;
    }

    /** @param attempt how far from the default seed */
    RuleResult run(int attempt) {
        var settings = fault.settings().withSeed(fault.settings().seed() + attempt);
        try (Check check = Check.open(fault.fixture().get(), settings)) {
            return check.run(rule);
        }
    }

    /** Looks only at the evidence: the rule's own sentence and likely cause are in every failure. */
    boolean isCaught(RuleResult result) {
        return result.isBroken()
                && symptom.matcher(result.evidence().problem() + "\n"
                                + EvidenceText.of(result.evidence()).replaceAll(" {2,}", " "))
                        .find();
    }

    @Override
    public String toString() {
        return rule.id() + " catches " + name;
    }
}
