package dev.turnproof.selftest.gallery;

import dev.turnproof.selftest.store.StoreFaults;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.report.Finding;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Gives a store two defects that break different promises, to see whether each gets a finding of its own. */
record DefectPairs(PrintStream out) {
    private static final int MOST_PAIRS = 50;
    private static final long SEED = 42;

    /** A fault, and what its own rule makes of it at quick effort when it is the only one. */
    private record Alone(Exhibit exhibit, Diagnosis diagnosis) {
        static Optional<Alone> of(Exhibit exhibit) {
            return WholeCheck.of(exhibit.fault().fixture().get(), List.of(exhibit.rule()), Map.of()).findings().stream()
                    .flatMap(finding -> finding.diagnosis().stream())
                    .findFirst()
                    .map(diagnosis -> new Alone(exhibit, diagnosis));
        }

        boolean isShownBy(Finding finding) {
            return finding.diagnosis().filter(diagnosis::isOneDefectWith).isPresent()
                    && finding.families().contains(diagnosis.family());
        }
    }

    /** Pairs are drawn by a seed, and each exhibit is in at most one. */
    boolean measure(List<Exhibit> exhibits) {
        var drawn = new ArrayList<>(exhibits);
        Collections.shuffle(drawn, new Random(SEED));
        var single = new ArrayList<Alone>();
        var outcomes = new ArrayList<Boolean>();
        drawn.stream()
                .takeWhile(next -> outcomes.size() < MOST_PAIRS)
                .filter(next -> StoreFaults.isCombinable(next.fault()))
                .flatMap(next -> Alone.of(next).stream())
                .forEachOrdered(next -> single.stream()
                        .filter(earlier ->
                                earlier.diagnosis().family() != next.diagnosis().family()
                                        && together(earlier, next).isPresent())
                        .findFirst()
                        .ifPresentOrElse(
                                earlier -> {
                                    single.remove(earlier);
                                    outcomes.add(getsBoth(earlier, next));
                                },
                                () -> single.add(next)));
        out.println("Both findings: " + Collections.frequency(outcomes, true) + " of " + outcomes.size() + " pairs");
        return !outcomes.isEmpty() && !outcomes.contains(false);
    }

    private static Optional<Fixture> together(Alone one, Alone other) {
        return StoreFaults.together(one.exhibit().fault(), other.exhibit().fault());
    }

    private boolean getsBoth(Alone one, Alone other) {
        List<Finding> findings = WholeCheck.of(
                        together(one, other).orElseThrow(), FindingTally.rulesFor(one.exhibit()), Map.of())
                .findings();
        boolean both = findings.stream()
                .filter(one::isShownBy)
                .anyMatch(first ->
                        findings.stream().anyMatch(second -> !second.equals(first) && other.isShownBy(second)));
        out.println(one.exhibit().name() + " + " + other.exhibit().name() + (both ? "" : "  MISSED"));
        findings.forEach(finding -> out.println("    " + FindingTally.describe(finding)));
        return both;
    }
}
