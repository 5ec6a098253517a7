package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.Footing;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A subject whose rules trip on the defects that it is told of. */
public class Diagnosed extends Scripted {
    /** A failure without a diagnosis. */
    public static final String PLAIN = "plain";

    /** The same, in a rule that runs the engine on the store. */
    public static final String IN_THE_ENGINE = "in the engine";

    private final Map<String, String> defects;

    /** @param defects for a rule's id, the signature of a defect of the catalog */
    public Diagnosed(Map<String, String> defects) {
        super(Map.of());
        this.defects = defects;
    }

    @Override
    public void act(Trial trial) {
        String defect = defects.getOrDefault(trial.rule().id(), "");
        if (defect.equals(IN_THE_ENGINE)) {
            trial.subject().notes(trial.rule()).standsOn(new Footing(true, Set.of()));
        }
        if (defect.equals(PLAIN) || defect.equals(IN_THE_ENGINE)) {
            throw new Violation("It went wrong.");
        }
        if (!defect.isEmpty()) {
            var create = new Step("", "create", "ok");
            throw new Violation(Evidence.of("")
                    .withSteps(List.of(create, create, new Step("", "list", "[b, a]", "[a, b]")))
                    .withDiagnosis(new Diagnosis(
                            Family.CATALOG,
                            defect,
                            "a list is out of order",
                            List.of("two sessions with one time"),
                            "",
                            JsonObject.EMPTY.with("moves", defect))));
        }
    }
}
