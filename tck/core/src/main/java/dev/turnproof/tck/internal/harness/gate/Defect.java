package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Failures that are one defect. The weightiest of them speaks for it, and among equals the first. */
final class Defect {
    private final List<RuleResult> results = new ArrayList<>();
    private RuleResult finder;

    private Defect(RuleResult first) {
        finder = first;
        results.add(first);
    }

    /** @param failures in order, with those that the baseline accepts marked as known */
    static List<Defect> among(List<RuleResult> failures) {
        var defects = new ArrayList<Defect>();
        for (RuleResult failure : failures) {
            defects.stream()
                    .filter(defect -> defect.explains(failure))
                    .min(Comparator.<Defect, Boolean>comparing(defect -> !accountsFor(defect.clearest(), failure))
                            .thenComparing(defect -> Finding.familyOf(defect.finder)
                                    != failure.rule().family()))
                    .ifPresentOrElse(defect -> defect.add(failure), () -> defects.add(new Defect(failure)));
        }
        return defects;
    }

    private boolean explains(RuleResult failure) {
        return signature(failure).isPresent() ? haveOneSignature(clearest(), failure) : liesUnder(failure);
    }

    /** Whether the second's case holds all that the first needs. */
    static boolean accountsFor(RuleResult known, RuleResult met) {
        return signature(known)
                .flatMap(first -> signature(met).filter(second -> Signature.explains(first, second)))
                .isPresent();
    }

    static boolean haveOneSignature(RuleResult one, RuleResult other) {
        return one.evidence()
                .diagnosis()
                .flatMap(first -> other.evidence().diagnosis().filter(first::isOneDefectWith))
                .isPresent();
    }

    /** A case that was not shrunk resembles too many others, so one that was speaks for the defect. */
    private RuleResult clearest() {
        return Stream.concat(Stream.of(finder), results.stream())
                .filter(result -> signature(result)
                        .filter(Predicate.not(Signature::isUnshrunk))
                        .isPresent())
                .findFirst()
                .orElse(finder);
    }

    /**
     * The engine fails in any number of ways on a store that breaks its contract. That is a presumption, so it never
     * excuses a failure: a defect that the baseline accepts blocks only the rules that it lists too.
     */
    private boolean liesUnder(RuleResult failure) {
        return failure.footing().throughEngine()
                && !finder.footing().throughEngine()
                && finder.rule().family() != Family.WIRE
                && finder.rule().level() == Level.MUST
                && weight(finder) >= weight(failure);
    }

    private void add(RuleResult failure) {
        results.add(failure);
        if (weight(failure) > weight(finder)) {
            finder = failure;
        }
    }

    /** A warning or an accepted failure must not block one that fails the gate. */
    private static int weight(RuleResult result) {
        return result.status() == Status.FAILED ? 2 : result.rule().level() == Level.MUST ? 1 : 0;
    }

    static Optional<String> signature(RuleResult result) {
        return result.evidence().diagnosis().map(Diagnosis::signature);
    }

    RuleResult finder() {
        return finder;
    }

    List<RuleResult> blocked() {
        return results.stream().filter(result -> !result.equals(finder)).toList();
    }
}
