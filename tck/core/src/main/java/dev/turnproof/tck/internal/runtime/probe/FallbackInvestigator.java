package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.Investigator;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.evidence.TurnResemblance;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.conversation.Breach;
import dev.turnproof.tck.internal.runtime.stage.KnownFindings;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Gives a family to what the first investigator cannot explain, where the rule's own would claim too much. A hang is a
 * turn without an ending, and the judge would have seen it if anything had crossed between scopes.
 *
 * @param isTheEngine whether a failure is best left without a diagnosis, so that a finding in the store can explain it
 * @param disrupted whether a restart or a kill has come before
 */
record FallbackInvestigator(Investigator first, Trial trial, boolean isTheEngine, BooleanSupplier disrupted)
        implements Investigator {
    @Override
    public Optional<Evidence> describe(AssertionError failure) {
        Optional<Evidence> known = first.describe(failure);
        if (known.isPresent() || !isOfScope()) {
            return known;
        }
        Evidence own = failure instanceof Violation violation
                ? violation.evidence()
                : Evidence.of(String.valueOf(failure.getMessage()));
        return Optional.of(
                own.diagnosis().isPresent()
                        ? own
                        : own.withDiagnosis(
                                diagnosis(own.problem(), MismatchKind.ERROR, "a call does not end as it must")));
    }

    @Override
    public Optional<Evidence> describeHang(String problem) {
        return ownHang(problem)
                .map(hang -> hang.diagnosis()
                        .map(own -> hang.withDiagnosis(KnownFindings.of(trial).addHang(trial, own)))
                        .orElse(hang));
    }

    private Optional<Evidence> ownHang(String problem) {
        Optional<Evidence> known = first.describeHang(problem);
        if (known.isPresent() || (isTheEngine && !isOfScope())) {
            return known;
        }
        String call = problem.lines().findFirst().orElse("").replaceFirst(" within .*", "");
        return Optional.of(
                Evidence.of(problem).withDiagnosis(diagnosis(call, MismatchKind.HANG, "a call never answers")));
    }

    private boolean isOfScope() {
        return trial.rule().family() == Family.SCOPE;
    }

    private Diagnosis diagnosis(String problem, MismatchKind kind, String summary) {
        String wording = Breach.withoutValues(problem).strip().replaceAll("\\s+", " ");
        boolean afterADisruption = disrupted.getAsBoolean();
        // As part of the area, a disruption does not make one finding of all the hangs that follow one.
        String area = afterADisruption ? "after a restart or a kill: " + wording : wording;
        var signature = new Signature(
                area, TurnResemblance.UNJUDGED, kind, Set.of(), Set.of(), Set.of("its earlier calls"), Set.of());
        return new Diagnosis(
                afterADisruption ? Family.DURABILITY : Family.TERMINAL,
                signature.toString(),
                summary,
                List.of(),
                "",
                JsonObject.EMPTY);
    }

    @Override
    public void replay(JsonObject savedCase) {
        first.replay(savedCase);
    }
}
