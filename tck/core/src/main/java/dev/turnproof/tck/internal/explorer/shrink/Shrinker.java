package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.spec.Rulebook;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Drops a failing plan's moves, then makes each ingredient plain in turn. What remains is what the failure needs. */
public final class Shrinker<C, R> {

    private final Trial trial;
    private final Spec<?, C, R> spec;
    private final Wording<C, R> wording;
    private final Names<C> names;
    private final Replays<C, R> replays;

    /** @param play plays a plan from nothing */
    public Shrinker(
            Trial trial,
            Rulebook<?, C, R> rules,
            Names<C> names,
            Function<List<Move<C>>, Optional<Failure<C, R>>> play,
            Rounds budget,
            Failure<C, R> failure) {
        this.trial = trial;
        this.spec = rules.spec();
        this.wording = rules.wording();
        this.names = names;
        this.replays = new Replays<>(play, wording, names, budget, Budgets.longestShrinking(trial), failure);
    }

    /** @param makePlain works on what the calls hold, other than names */
    public Shrunk<C, R> shrink(Consumer<Experiments<C>> makePlain) {
        var timing = new TimingShrinker<>(spec, replays);
        var moves = new MoveShrinker<>(spec, wording, replays);
        if (replays.failure().dependsOnTiming() && !timing.dropTiming()) {
            return timing.shrinkByRepeating();
        }
        // Every later try is cheaper without the calls of others.
        moves.keepOnlyWithSame(wording::scope);
        if (!replays.keepPlan(replays.plan())) {
            return Shrunk.asItIs(replays.failure());
        }
        new Circumstances<>(trial, replays).soften();
        moves.dropMoves(need -> {});
        int steps = replays.plan().size();
        Shrunk<C, R> first = measure(makePlain);
        if (replays.plan().size() == steps || !replays.hasTime()) {
            return first;
        }
        // What was needed beside the steps that have gone since may no longer be.
        replays.forgetNeeds();
        Shrunk<C, R> second = measure(makePlain);
        return second.suspects().isEmpty() && replays.hasTime() ? second : first;
    }

    private Shrunk<C, R> measure(Consumer<Experiments<C>> makePlain) {
        var moves = new MoveShrinker<>(spec, wording, replays);
        new Circumstances<>(trial, replays).soften();
        Circumstances.of(replays.failure()).forEach(replays::need);
        new NameShrinker<>(trial, names, replays).shrink();
        makePlain.accept(replays);
        // Plainer calls may need fewer steps before them.
        moves.dropMoves(replays::need);
        moves.noteRefusals();
        noteCrossing();
        if (replays.hasTime() && !replays.isSteady()) {
            return Shrunk.asItIs(replays.failure());
        }
        return new Shrunk<>(replays.failure(), List.copyOf(replays.measured()), List.copyOf(replays.unmeasured()));
    }

    /** Plays nothing, and lists as suspects all that is not plain in the case. */
    public Shrunk<C, R> survey(Consumer<Experiments<C>> makePlain) {
        replays.giveUp();
        Circumstances.of(replays.failure()).forEach(replays::need);
        new NameShrinker<>(trial, names, replays).shrink();
        makePlain.accept(replays);
        new MoveShrinker<>(spec, wording, replays).noteRefusals();
        noteCrossing();
        replays.need(new Need(Need.Sort.COUNT, Need.MANY));
        return new Shrunk<>(replays.failure(), List.of(), List.copyOf(replays.unmeasured()));
    }

    /** Calls that could not be dropped, though they are in another scope or on another key, have reached across. */
    private void noteCrossing() {
        C culprit = replays.failure().culprit().call();
        boolean otherKey = spec.overview(culprit).isEmpty()
                && replays.calls().stream()
                        .anyMatch(call -> spec.writes(call)
                                && wording.area(call).equals(wording.area(culprit))
                                && !spec.key(call).equals(spec.key(culprit)));
        if (replays.measured().stream().anyMatch(need -> need.sort() == Need.Sort.NAMES)) {
            return;
        }
        if (names.in(replays.calls()).getOrDefault(Names.SCOPE, Set.of()).size() > 1) {
            replays.need(new Need(Need.Sort.SCOPES, "a neighbour", "two scopes"));
        } else if (otherKey && replays.measured().stream().noneMatch(need -> need.sort() == Need.Sort.COUNT)) {
            replays.need(new Need(Need.Sort.SCOPES, "a neighbour", "two ids"));
        }
    }
}
