package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Investigator;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.evidence.TurnResemblance;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.conversation.Circumstance;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives a rule's own objection the judge's diagnosis, so that one defect is one finding whichever of them met it. */
record ExampleInvestigator(RuntimeProbe probe, Trial trial, boolean isTheEngine) implements Investigator {
    @Override
    public Optional<Evidence> describe(AssertionError failure) {
        Evidence own = failure instanceof Violation violation
                ? violation.evidence()
                : Evidence.of(String.valueOf(failure.getMessage()));
        return own.diagnosis().isPresent()
                ? Optional.of(own)
                : probe.breach().flatMap(Evidence::diagnosis).or(this::unjudged).map(own::withDiagnosis);
    }

    /**
     * Names what only the rule objects to by its circumstances, so that it can join the finding that has them too. A story
     * is known by its title, and a rule about scopes would claim a crossing that the judge has not seen.
     */
    private Optional<Diagnosis> unjudged() {
        Set<String> circumstances = probe.script().log().circumstances().stream()
                // The others vary with timing, and a baseline holds the signature.
                .filter(one -> one == Circumstance.CANCEL || one == Circumstance.DISRUPTION)
                .map(Circumstance::toString)
                .collect(Collectors.toSet());
        RuleInfo rule = trial.rule();
        if (circumstances.isEmpty()
                || isTheEngine
                || rule.family() == Family.SCOPE
                || trial.subject().notes(rule).isOfStories()) {
            return Optional.empty();
        }
        var signature = new Signature(
                rule.id(), TurnResemblance.UNJUDGED, MismatchKind.ALTERED, Set.of(), Set.of(), circumstances, Set.of());
        String summary = "it does not keep the rule \"" + rule.text().replaceFirst("\\.$", "") + "\"";
        return Optional.of(
                new Diagnosis(rule.family(), signature.toString(), summary, List.of(), rule.cause(), JsonObject.EMPTY));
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
