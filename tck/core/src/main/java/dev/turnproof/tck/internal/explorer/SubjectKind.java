package dev.turnproof.tck.internal.explorer;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Names;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.spec.Rulebook;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.Optional;

/** Everything that the explorer has to be told about one kind of subject. All the rest it brings itself. */
public interface SubjectKind<S, C, R> extends Rulebook<S, C, R>, Names<C> {
    /** A planned call, for a saved case. */
    JsonObject encode(C planned);

    C decode(JsonObject saved);

    @Override
    default Optional<C> reworded(C call, String word, String other) {
        String saved = encode(call).toString();
        String changed = saved.replace(Json.of(word).toString(), Json.of(other).toString());
        try {
            return changed.equals(saved) ? Optional.empty() : Optional.of(decode(JsonObject.parse(changed)));
        } catch (RuntimeException partOfTheCallsForm) {
            return Optional.empty();
        }
    }

    /** Tries to make each thing that the calls hold plain, other than names, and notes what it cannot. */
    void makePlain(Experiments<C> experiments);

    /**
     * The promises that such a wrong reply may break, the likeliest first. The explorer itself decides on durability,
     * and on scope where something crossed between keys.
     */
    List<Family> families(Shrunk<C, R> shrunk);

    /** What is wrong, as a clause, where the kind of call and the mismatch do not say it. */
    default Optional<String> summary(Failure<C, R> failure) {
        return Optional.empty();
    }

    /** The case as a story in YAML, if it can be told as one. */
    default Optional<String> story(Shrunk<C, R> shrunk, Family family, String title) {
        return Optional.empty();
    }
}
