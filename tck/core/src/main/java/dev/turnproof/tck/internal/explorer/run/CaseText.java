package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.FreshNames;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Span;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Words a history: as steps where calls came one at a time, and as a timeline where they overlapped. */
public record CaseText<C, R>(Wording<C, R> wording) {
    private static final int MOST_SPANS = 12;
    private static final int SHORT_CASE = 12;
    private static final int MOST_STEPS = 15;
    private static final int LONGEST_PERIOD = 4;
    private static final int LEAST_REPEATS = 3;

    /** @param kind what makes two lines alike */
    private record Line(String kind, Step step) {}

    public Evidence of(Failure<C, R> failure) {
        Mismatch mismatch = failure.mismatch();
        if (failure.context().isEmpty()) {
            var steps = new ArrayList<>(steps(failure.history()));
            steps.add(steps.remove(steps.size() - 1).expecting(mismatch.expected()));
            return Evidence.of(mismatch.detail()).withSteps(steps);
        }
        String problem = mismatch.kind() == MismatchKind.ERROR
                ? "A valid call failed: " + mismatch.detail()
                : "No order of these calls explains the marked answer. The best order expects: " + mismatch.expected()
                        + ".\n" + mismatch.detail();
        return Evidence.of(problem).withTimeline(timeline(failure));
    }

    /** Scopes and instances are named only where there are several. */
    public List<Step> steps(List<Played<C, R>> history) {
        List<Operation<C, R>> all =
                history.stream().flatMap(played -> played.operations().stream()).toList();
        Function<C, String> scope = scopes(all);
        boolean instances = all.stream().anyMatch(made -> made.via() != Via.FIRST);
        var lines = new ArrayList<Line>();
        for (Played<C, R> played : history) {
            for (Operation<C, R> made : played.operations()) {
                String actor = ((instances ? made.via() + " " : "") + scope.apply(made.call())).strip();
                lines.add(new Line(
                        wording.area(made.call()) + wording.verb(made.call()),
                        new Step(actor, wording.call(made.call()), reply(made))));
            }
            if (!played.note().isEmpty()) {
                String actor = played.move()
                        .disruption()
                        .filter(what -> instances
                                && (what.kind() == Disruption.Kind.KILL || what.kind() == Disruption.Kind.CLOSE))
                        .map(what -> what.via().toString())
                        .orElse("");
                lines.add(new Line(played.note(), new Step(actor, "(" + played.note() + ")", "")));
            }
        }
        return lines.size() <= SHORT_CASE ? lines.stream().map(Line::step).toList() : ends(folded(lines));
    }

    /** The start of a case sets it up, and its end shows it. */
    private static List<Step> ends(List<Step> steps) {
        if (steps.size() <= MOST_STEPS) {
            return steps;
        }
        var shown = new ArrayList<>(steps.subList(0, 4));
        shown.add(new Step("", "(" + Show.count(steps.size() - MOST_STEPS + 1L, "more step") + ")", ""));
        shown.addAll(steps.subList(steps.size() - MOST_STEPS + 5, steps.size()));
        return shown;
    }

    private Function<C, String> scopes(List<Operation<C, R>> all) {
        List<String> scopes =
                all.stream().map(made -> wording.scope(made.call())).distinct().toList();
        var shortened = FreshNames.shortened("tenant");
        boolean shown = scopes.size() > 1
                || scopes.stream().anyMatch(name -> !name.matches("[a-z]*") && !FreshNames.isPlain(name));
        return call -> shown ? Show.text(shortened.apply(wording.scope(call))) : "";
    }

    private String reply(Operation<C, R> made) {
        return made.reply() == null ? "no answer" : wording.reply(made.call(), made.reply());
    }

    /** A step or a group of steps that repeats is shown once, with its count. The last step always stands alone. */
    private static List<Step> folded(List<Line> lines) {
        var steps = new ArrayList<Step>();
        int end = lines.size() - 1;
        for (int at = 0; at < end; ) {
            int period = 1;
            while (period <= LONGEST_PERIOD && repeats(lines, at, period, end) < LEAST_REPEATS) {
                period++;
            }
            int repeats = period > LONGEST_PERIOD ? 1 : repeats(lines, at, period, end);
            period = repeats == 1 ? 1 : period;
            for (Line line : lines.subList(at, at + period)) {
                Step step = line.step();
                String more = repeats == 1
                        ? ""
                        : ", and " + Show.number(repeats - 1L) + " more like it" + (period == 1 ? "" : ", in turns");
                steps.add(new Step(step.actor(), step.call() + more, step.observed()));
            }
            at += period * repeats;
        }
        steps.add(lines.get(end).step());
        return steps;
    }

    private static int repeats(List<Line> lines, int from, int period, int end) {
        int at = from + period;
        while (at < end && lines.get(at).kind().equals(lines.get(at - period).kind())) {
            at++;
        }
        return (Math.min(at, end) - from) / period;
    }

    private List<Span> timeline(Failure<C, R> failure) {
        Operation<C, R> culprit = failure.culprit();
        var calls = new ArrayList<>(failure.context());
        calls.removeIf(made -> made.start() == culprit.start());
        calls.sort(Comparator.comparingLong(Operation::start));
        calls.subList(0, Math.max(0, calls.size() - MOST_SPANS + 2)).clear();
        calls.add(culprit);
        // A call on another key matters too if it was under way at the time.
        failure.history().stream()
                .flatMap(played -> played.operations().stream())
                .filter(other -> other.lane() != Operation.ALONE
                        && failure.context().stream().noneMatch(own -> own.start() == other.start()))
                .filter(other -> !wording.verb(other.call()).equals("read")
                        && !wording.verb(other.call()).equals("list"))
                .filter(other -> calls.stream().anyMatch(own -> own.start() < other.end() && other.start() < own.end()))
                .limit(Math.min(3, MOST_SPANS - 1L - calls.size()))
                .toList()
                .forEach(calls::add);
        long origin = calls.stream().mapToLong(Operation::start).min().orElseThrow();
        Function<C, String> scope = scopes(calls);
        var spans = new ArrayList<Span>();
        for (Operation<C, R> made : calls) {
            Span.Kind answered = made.start() == culprit.start() ? Span.Kind.IMPOSSIBLE : Span.Kind.ANSWERED;
            String lane = made.via() + (made.lane() == Operation.ALONE ? "" : String.valueOf(made.lane() + 1)) + " "
                    + scope.apply(made.call());
            spans.add(new Span(
                    lane.strip(),
                    wording.call(made.call()),
                    reply(made),
                    made.start() - origin,
                    made.end() - origin,
                    made.reply() == null ? Span.Kind.UNKNOWN : answered));
        }
        List<Played<C, R>> disruptions = failure.history().stream()
                .filter(played -> !played.note().isEmpty() && played.moment() <= culprit.end())
                .toList();
        for (Played<C, R> played : disruptions) {
            // The last one is shown even where the calls around it have been left out.
            if (played.moment() >= origin || played.equals(disruptions.get(disruptions.size() - 1))) {
                long moment = Math.max(0, played.moment() - origin);
                spans.add(new Span("kit", played.note(), "", moment, moment, Span.Kind.KILL));
            }
        }
        return spans;
    }
}
