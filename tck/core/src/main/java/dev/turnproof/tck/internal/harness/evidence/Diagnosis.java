package dev.turnproof.tck.internal.harness.evidence;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What the explorer measured about a failure.
 *
 * @param family the promise that the shrunk case breaks, whichever rule met it
 * @param signature the same for two failures of one defect, on any seed and in any release; one line of plain words
 * @param summary what is wrong, as a clause such as "a list of artifacts shows what should not be there"
 * @param needs what the case cannot do without, such as "two instances"
 * @param cause a guess that fits the mismatch and the needs, or empty
 * @param savedCase the shrunk case, from which the explorer can play it again
 */
public record Diagnosis(
        Family family, String signature, String summary, List<String> needs, String cause, JsonObject savedCase) {
    /** The field of a saved case that tells it as a story in YAML, where it can be. */
    public static final String STORY = "story";

    public Diagnosis {
        needs = List.copyOf(needs);
    }

    /** Whether the two are best reported as one finding. */
    public boolean isOneDefectWith(Diagnosis other) {
        return Signature.areOneDefect(
                signature, other.signature, family == other.family, summary.equals(other.summary));
    }

    Diagnosis map(UnaryOperator<String> text) {
        return new Diagnosis(
                family,
                text.apply(signature),
                text.apply(summary),
                needs.stream().map(text).toList(),
                cause,
                savedCase);
    }
}
