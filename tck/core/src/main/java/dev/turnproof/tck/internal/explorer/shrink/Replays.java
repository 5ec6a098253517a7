package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A failing plan, and the means to try a changed one in its place within a budget. */
final class Replays<C, R> implements Experiments<C> {
    /** So that the likeliest cuts are tried even on a slow subject. */
    private static final int ALWAYS = 3;

    private static final String SHARED_WORD = "same";

    private final Function<List<Move<C>>, Optional<Failure<C, R>>> play;
    private final Wording<C, R> wording;
    private final Names<C> names;
    private final Rounds budget;
    private final Set<Need> measured = new LinkedHashSet<>();
    private final Set<Need> unmeasured = new LinkedHashSet<>();
    private Failure<C, R> failure;
    private final long end;
    private int tries = 1;
    private int noted;
    private boolean hasTime = true;

    Replays(
            Function<List<Move<C>>, Optional<Failure<C, R>>> play,
            Wording<C, R> wording,
            Names<C> names,
            Rounds budget,
            Duration longest,
            Failure<C, R> failure) {
        this.end = System.nanoTime() + longest.toNanos();
        this.play = play;
        this.wording = wording;
        this.names = names;
        this.budget = budget;
        this.failure = failure;
    }

    Failure<C, R> failure() {
        return failure;
    }

    List<Move<C>> plan() {
        return failure.plan();
    }

    Set<Need> measured() {
        return measured;
    }

    /** What was still in the case when the time ran out. */
    Set<Need> unmeasured() {
        return unmeasured;
    }

    /** How often a plan that depends on timing is played before it counts as passing. */
    void repeatUpTo(int tries) {
        this.tries = tries;
    }

    void forgetNeeds() {
        measured.clear();
    }

    void giveUp() {
        hasTime = false;
    }

    void keepIfChanged(List<Move<C>> plan) {
        if (!plan.equals(plan())) {
            keepPlan(plan);
        }
    }

    boolean keepPlan(List<Move<C>> plan) {
        Optional<Failure<C, R>> again = failureOf(plan);
        again.ifPresent(smaller -> failure = smaller);
        return again.isPresent();
    }

    private Optional<Failure<C, R>> failureOf(List<Move<C>> plan) {
        boolean timed =
                plan.stream().anyMatch(move -> move instanceof Move.Overlap<C> overlap && !overlap.isRepeatable());
        for (int i = timed ? tries : 1; i > 0 && hasTime; i--) {
            hasTime = budget.next() && (budget.count() <= ALWAYS || System.nanoTime() - end < 0);
            Optional<Failure<C, R>> again = hasTime ? play.apply(plan).filter(this::isAlike) : Optional.empty();
            if (again.isPresent()) {
                return again;
            }
        }
        return Optional.empty();
    }

    /** Leaving steps out can lead to another defect, which must not take this one's place. */
    private boolean isAlike(Failure<C, R> other) {
        C call = failure.culprit().call();
        MismatchKind kind = failure.mismatch().kind();
        MismatchKind otherKind = other.mismatch().kind();
        if (!wording.area(call).equals(wording.area(other.culprit().call()))) {
            return false;
        }
        if (failure.dependsOnTiming()) {
            // Which of the overlapping calls gets the blame is luck.
            return (kind == MismatchKind.ERROR) == (otherKind == MismatchKind.ERROR);
        }
        return wording.verb(call).equals(wording.verb(other.culprit().call()))
                && (kind == otherKind || (kind.isOfContent() && otherKind.isOfContent()));
    }

    @Override
    public List<C> calls() {
        return plan().stream().flatMap(move -> move.calls().stream()).toList();
    }

    @Override
    public boolean keep(UnaryOperator<C> change) {
        return changed(change)
                .filter(plan -> plan.equals(plan()) || keepPlan(plan))
                .isPresent();
    }

    @Override
    public boolean keep(int place, UnaryOperator<C> change) {
        var at = new AtomicInteger();
        return hasTime && keep(call -> at.getAndIncrement() == place ? change.apply(call) : call);
    }

    @Override
    public boolean keepWithout(int dropped, int place, UnaryOperator<C> change) {
        var at = new AtomicInteger();
        var passed = new AtomicInteger();
        return changed(call -> at.getAndIncrement() == place ? change.apply(call) : call)
                .map(plan -> plan.stream()
                        .filter(move -> move.calls().isEmpty()
                                || passed.getAndAdd(move.calls().size()) != dropped)
                        .toList())
                .filter(this::keepPlan)
                .isPresent();
    }

    /** Whether the case fails every time, whatever is left of the budget. If not, passing experiments proved nothing. */
    boolean isSteady() {
        return play.apply(plan()).filter(this::isAlike).isPresent();
    }

    @Override
    public boolean wouldFail(UnaryOperator<C> change) {
        return changed(change).flatMap(this::failureOf).isPresent();
    }

    /** Empty if the change makes a call that the subject's interface cannot hold. */
    private Optional<List<Move<C>>> changed(UnaryOperator<C> change) {
        try {
            return Optional.of(plan().stream()
                    .map(move -> move.map(change, UnaryOperator.identity()))
                    .toList());
        } catch (RejectedException | JsonException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean hasTime() {
        return hasTime;
    }

    @Override
    public void need(Need need) {
        noted++;
        (hasTime ? measured : unmeasured).add(need);
    }

    @Override
    public void needWord(String word, Need need) {
        Function<C, Optional<C>> exchange = call -> names.reworded(call, word, SHARED_WORD);
        boolean anyWord = hasTime
                && calls().stream().map(exchange).flatMap(Optional::stream).count() > 1
                && wouldFail(call -> exchange.apply(call).orElse(call));
        need(anyWord ? Need.ALIKE : need);
    }

    @Override
    public int needCount() {
        return noted;
    }
}
