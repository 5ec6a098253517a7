package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.rule.RuleInfo;

/**
 * A rule's result as the gate sees it.
 *
 * @param excuse the baseline's reason, or empty if the rule is not in the baseline
 * @param repeat how to run this rule again in the tool that is running
 */
public record Finding(RuleResult result, String excuse, String repeat) {
    public RuleInfo rule() {
        return result.rule();
    }

    public Status status() {
        return result.status();
    }

    /** Whether the rule came to a verdict on the subject. */
    boolean isChecked() {
        return status() == Status.PASSED || result.isBroken();
    }

    /** Whether the rule applies, or may, and still has no verdict. */
    boolean isUndecided() {
        return status() == Status.INCONCLUSIVE || status() == Status.NOT_RUN;
    }

    /** Whether the baseline expects a failure that is gone. A rule that depends on timing may pass by luck. */
    public boolean isStale() {
        return !excuse.isEmpty() && status() == Status.PASSED && !rule().dependsOnTiming();
    }

    /** The status, except that a pass which the baseline does not expect is "stale". */
    String label() {
        return isStale() ? "stale" : status().toString();
    }

    /** The whole story, which for a failure ends with how to repeat it. */
    public String message() {
        if (isStale()) {
            return rule().id() + " passes, so its baseline entry is stale. Remove the entry: " + excuse;
        }
        if (!result.isBroken() && status() != Status.INCONCLUSIVE) {
            return result.message();
        }
        String story = result.isBroken()
                ? result.message()
                : rule().id() + " could not be decided: " + rule().text() + "\n\n" + result.message() + "\n";
        return story + (status() == Status.KNOWN ? "\nKnown: " + excuse : "") + "\nRepeat: " + repeat;
    }

    /** What went wrong, in one line. */
    public String headline() {
        Evidence evidence = result.evidence();
        return evidence.problem()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .findFirst()
                .or(() -> evidence.steps().stream()
                        .filter(step -> step.expected() != null)
                        .map(step -> step.call() + " gave " + step.observed() + ", expected: " + step.expected())
                        .findFirst())
                .orElse(rule().text())
                .replace('\n', ' ');
    }
}
