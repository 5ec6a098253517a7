package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Investigator;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.util.Optional;

/** Gives a rule's own objection the judge's diagnosis, so that one defect is one finding whichever of them met it. */
record ExampleInvestigator(RuntimeProbe probe) implements Investigator {
    @Override
    public Optional<Evidence> describe(AssertionError failure) {
        Evidence own = failure instanceof Violation violation
                ? violation.evidence()
                : Evidence.of(String.valueOf(failure.getMessage()));
        return own.diagnosis().isPresent()
                ? Optional.of(own)
                : probe.breach().flatMap(Evidence::diagnosis).map(own::withDiagnosis);
    }

    @Override
    public Optional<Evidence> describeHang(String problem) {
        // What went wrong before the hang, such as a stranger's approval that was taken, is the finding.
        return probe.breach().map(breach -> breach.withProblem(breach.problem() + "\n" + problem));
    }

    @Override
    public void replay(JsonObject savedCase) {
        throw new CannotRunException("This rule saves no case. Run it with the option only.");
    }
}
