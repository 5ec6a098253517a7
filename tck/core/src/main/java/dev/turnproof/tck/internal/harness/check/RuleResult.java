package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.EvidenceText;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;

/**
 * The outcome of one rule, with passwords hidden and invisible characters escaped.
 *
 * @param evidence for a broken rule, why; for a passed one, what was tried; for any other, why it was not decided
 */
public record RuleResult(RuleInfo rule, Status status, Evidence evidence, Duration took) {
    public static RuleResult notRun(RuleInfo rule, String reason) {
        return new RuleResult(rule, Status.NOT_RUN, Evidence.of(reason), Duration.ZERO);
    }

    public boolean isBroken() {
        return status == Status.FAILED || status == Status.WARNED || status == Status.KNOWN;
    }

    public RuleResult withStatus(Status status) {
        return new RuleResult(rule, status, evidence, took);
    }

    /** The whole story, but for how to repeat it, which depends on the tool that is running. */
    public String message() {
        if (!isBroken()) {
            return evidence.problem();
        }
        return rule.id() + " broken: " + rule.text() + "\n\n" + EvidenceText.of(evidence) + "\n\nLikely cause: "
                + rule.cause() + ".";
    }
}
