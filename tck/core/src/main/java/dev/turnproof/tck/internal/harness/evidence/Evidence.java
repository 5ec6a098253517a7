package dev.turnproof.tck.internal.harness.evidence;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Why a rule is broken.
 *
 * @param problem what went wrong; it may be empty where a step says it all
 * @param steps the shortest known history, for calls made one after another
 * @param timeline the same for calls that overlap
 * @param diagnosis absent where the failure could not be played again
 */
public record Evidence(String problem, List<Step> steps, List<Span> timeline, Optional<Diagnosis> diagnosis) {
    public Evidence {
        steps = List.copyOf(steps);
        timeline = List.copyOf(timeline);
    }

    public Evidence(String problem, List<Step> steps, List<Span> timeline) {
        this(problem, steps, timeline, Optional.empty());
    }

    public static Evidence of(String problem) {
        return new Evidence(problem, List.of(), List.of());
    }

    public Evidence withProblem(String problem) {
        return new Evidence(problem, steps, timeline, diagnosis);
    }

    public Evidence withSteps(List<Step> steps) {
        return new Evidence(problem, steps, timeline, diagnosis);
    }

    public Evidence withTimeline(List<Span> timeline) {
        return new Evidence(problem, steps, timeline, diagnosis);
    }

    public Evidence withDiagnosis(Diagnosis diagnosis) {
        return new Evidence(problem, steps, timeline, Optional.of(diagnosis));
    }

    /** Changes every text in it. */
    public Evidence map(UnaryOperator<String> text) {
        return new Evidence(
                text.apply(problem),
                steps.stream().map(step -> step.map(text)).toList(),
                timeline.stream().map(span -> span.map(text)).toList(),
                diagnosis.map(known -> known.map(text)));
    }
}
