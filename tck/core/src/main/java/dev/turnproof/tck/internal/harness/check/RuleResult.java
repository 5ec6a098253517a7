package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.EvidenceText;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The outcome of one rule, or of one story of a rule, with passwords hidden and invisible characters escaped.
 *
 * @param evidence for a broken rule, why; for a passed one, what was tried; for any other, why it was not decided
 */
public record RuleResult(
        RuleInfo rule, Status status, Evidence evidence, Duration took, Footing footing, Optional<StoryTitle> story) {
    public RuleResult(RuleInfo rule, Status status, Evidence evidence, Duration took) {
        this(rule, status, evidence, took, Footing.DIRECT, Optional.empty());
    }

    public static RuleResult notRun(RuleInfo rule, String reason) {
        return new RuleResult(rule, Status.NOT_RUN, Evidence.of(reason), Duration.ZERO);
    }

    /** The one that speaks for a rule with several stories. */
    public static RuleResult weightiest(List<RuleResult> results) {
        return results.stream()
                .min(Comparator.comparing(RuleResult::status, Status.WEIGHTIEST_FIRST))
                .orElseThrow();
    }

    public boolean isBroken() {
        return status == Status.FAILED || status == Status.WARNED || status == Status.KNOWN;
    }

    public RuleResult withStatus(Status status) {
        return new RuleResult(rule, status, evidence, took, footing, story);
    }

    /** Changes every text in it. */
    public RuleResult map(UnaryOperator<String> text) {
        return new RuleResult(
                rule,
                status,
                evidence.map(text),
                took,
                footing,
                story.map(named -> new StoryTitle(text.apply(named.title()), named.usersOwn())));
    }

    /** The diagnosis's guess, which may be none, and without a diagnosis the rule's. */
    public String cause() {
        return evidence.diagnosis().map(Diagnosis::cause).orElse(rule.cause());
    }

    /** What this rule alone has to say. A report words a failure as a finding instead. */
    public String message() {
        if (!isBroken()) {
            return evidence.problem();
        }
        return rule.id() + " broken: " + rule.text() + "\n\n" + EvidenceText.of(evidence)
                + (cause().isEmpty() ? "" : "\n\nLikely cause: " + cause() + ".");
    }
}
