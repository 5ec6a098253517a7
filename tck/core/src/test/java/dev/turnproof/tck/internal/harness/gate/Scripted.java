package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.util.Map;

/** A subject whose rules come out as it is told. */
public class Scripted implements Fixture, ScriptedRules {
    private final Map<String, Status> outcomes;

    public Scripted(Map<String, Status> outcomes) {
        this.outcomes = outcomes;
    }

    @Override
    public void act(Trial trial) {
        switch (outcomes.getOrDefault(trial.rule().id(), Status.PASSED)) {
            case FAILED -> throw new Violation("It went wrong.\nIn detail.");
            case NOT_APPLICABLE -> throw Undecided.notApplicable("it is not claimed");
            case INCONCLUSIVE -> throw Undecided.inconclusive("Nobody can tell.");
            case NOT_RUN -> throw new CannotRunException("The store is down.");
            default -> {}
        }
    }
}
