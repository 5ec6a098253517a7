package dev.turnproof.bridge.matrix;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.StoryTitle;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.EvidenceText;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.rule.Family;
import java.util.Optional;

/**
 * As much of one result as the page needs, in a form that can be kept between runs.
 *
 * @param story its title, or empty
 * @param family for a broken rule, the promise that its case breaks, or the rule's own if the case was not shrunk
 * @param signature of the kit's diagnosis, or empty
 */
record Outcome(String rule, String story, Family family, Status status, boolean timed, String signature, String text) {
    static Outcome of(RuleResult result) {
        Optional<Diagnosis> diagnosis = result.evidence().diagnosis();
        return new Outcome(
                result.rule().id(),
                result.story().map(StoryTitle::title).orElse(""),
                diagnosis
                        .filter(known -> !Signature.isUnshrunk(known.signature()))
                        .map(Diagnosis::family)
                        .orElse(result.rule().family()),
                result.status(),
                result.rule().dependsOnTiming(),
                diagnosis.map(Diagnosis::signature).orElse(""),
                EvidenceText.of(result.evidence()));
    }

    boolean isBroken() {
        return status == Status.FAILED || status == Status.WARNED;
    }

    boolean applies() {
        return status != Status.NOT_APPLICABLE;
    }

    JsonObject toJson() {
        return JsonObject.EMPTY
                .with("rule", rule)
                .with("story", story)
                .with("family", family.name())
                .with("status", status.name())
                .with("timed", timed)
                .with("signature", signature)
                .with("text", text);
    }

    static Outcome fromJson(JsonObject json) {
        return new Outcome(
                json.string("rule"),
                json.string("story"),
                Family.valueOf(json.string("family")),
                Status.valueOf(json.string("status")),
                json.bool("timed"),
                json.string("signature"),
                json.string("text"));
    }
}
