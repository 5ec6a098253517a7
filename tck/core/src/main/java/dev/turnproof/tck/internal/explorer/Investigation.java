package dev.turnproof.tck.internal.explorer;

import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.CaseText;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.run.Played;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Shrinker;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The experiments on one failure, from the first replay to the diagnosis. */
record Investigation<C, R>(
        Trial trial,
        SubjectKind<?, C, R> kind,
        KnownDefects known,
        Function<List<Move<C>>, Optional<Failure<C, R>>> play) {
    Evidence of(Failure<C, R> failure) {
        long start = System.nanoTime();
        try {
            return failure.history().stream().anyMatch(Played::isNote)
                    ? ofUnrepeatable(failure)
                    : ofRepeatable(failure);
        } finally {
            known.spend(System.nanoTime() - start);
        }
    }

    /** If the same calls are right without what the rule did by other means, then the failure needs that. */
    private Evidence ofUnrepeatable(Failure<C, R> failure) {
        List<Move<C>> without = failure.history().stream()
                .filter(played -> !played.isNote())
                .map(played -> played.move() instanceof Move.Send<C> send
                        ? new Move.Send<>(send.via(), send.call(), true)
                        : played.move())
                .toList();
        Optional<Failure<C, R>> plain = play.apply(Stream.concat(
                        without.stream(), Move.sends(Via.FIRST, readsAfter(kind.spec(), without)).stream())
                .toList());
        if (plain.isPresent()) {
            return ofRepeatable(plain.get());
        }
        var need = new Need(Need.Sort.DISRUPTION, "what " + trial.rule().id() + " does", "the step in brackets");
        return evidence(new Shrunk<>(failure, List.of(need), List.of()));
    }

    private Evidence ofRepeatable(Failure<C, R> failure) {
        Optional<Evidence> again = knownDefectIn(failure);
        if (again.isPresent()) {
            return again.get();
        }
        Shrunk<C, R> shrunk = shrink(failure);
        if (!hasFallenIll(failure, shrunk.failure())) {
            return evidence(seenByPlainReads(shrunk).orElse(shrunk));
        }
        Evidence asItWas = evidence(Shrunk.asItIs(failure));
        known.linger(asItWas);
        return known.lingering().map(asItWas::withDiagnosis).orElse(asItWas);
    }

    /** One defect can trip a hundred rules, and shrinking each of their cases would teach nothing. */
    private Optional<Evidence> knownDefectIn(Failure<C, R> failure) {
        if (known.isEmpty() || failure.dependsOnTiming()) {
            return Optional.empty();
        }
        Shrunk<C, R> surveyed = shrinker(failure).survey(kind::makePlain);
        return known.unavoidableIn(new Diagnoser<>(trial.rule(), kind, surveyed)
                        .signature()
                        .toString())
                .map(new CaseText<>(kind.wording()).of(failure)::withDiagnosis);
    }

    private Shrunk<C, R> shrink(Failure<C, R> failure) {
        return shrinker(failure).shrink(kind::makePlain);
    }

    private Shrinker<C, R> shrinker(Failure<C, R> failure) {
        return new Shrinker<>(trial, kind, kind, play, Budgets.shrinking(trial, known.spentOnShrinking()), failure);
    }

    /** A list or a write goes wrong too where the records themselves are, and it is then they that break a promise. */
    private Optional<Shrunk<C, R>> seenByPlainReads(Shrunk<C, R> shown) {
        Failure<C, R> failure = shown.failure();
        boolean isList = kind.spec().overview(failure.culprit().call()).isPresent();
        boolean isLateWrite = kind.spec().writes(failure.culprit().call()) && writes(shown) > 2;
        if (failure.dependsOnTiming() || !shown.suspects().isEmpty() || !(isList || isLateWrite)) {
            return Optional.empty();
        }
        var plan = new ArrayList<>(failure.plan().subList(0, failure.plan().size() - 1));
        plan.addAll(Move.sends(failure.culprit().via(), readsAfter(kind.spec(), plan)));
        // Reads that go wrong for less than the case needs show another defect, which must not hide this one.
        return play.apply(plan)
                .map(this::shrink)
                .filter(read -> read.suspects().isEmpty())
                .filter(read -> isList ? accountsForList(read, shown) : writes(read) == writes(shown) - 1);
    }

    private static boolean accountsForList(Shrunk<?, ?> read, Shrunk<?, ?> listed) {
        return content(read).isEmpty()
                ? content(listed).isEmpty()
                        && read.failure().mismatch().kind()
                                == listed.failure().mismatch().kind()
                : read.has(Need.Sort.SCOPES) || content(listed).containsAll(content(read));
    }

    private static Set<String> content(Shrunk<?, ?> shrunk) {
        return shrunk.all()
                .filter(need -> need.sort().isOfContent())
                .map(Need::key)
                .collect(Collectors.toSet());
    }

    private long writes(Shrunk<C, R> shrunk) {
        return shrunk.failure().plan().stream()
                .flatMap(move -> move.calls().stream())
                .filter(kind.spec()::writes)
                .count();
    }

    private static <S, C> List<C> readsAfter(Spec<S, C, ?> spec, List<Move<C>> plan) {
        return plan.stream()
                .flatMap(move -> move.calls().stream())
                .filter(spec::writes)
                .flatMap(write -> spec.readsAfter(List.of(write), spec.initial(write)).stream())
                .distinct()
                .toList();
    }

    /** If what passed a moment ago fails now, the experiments measured the subject's state and not the case. */
    private boolean hasFallenIll(Failure<C, R> original, Failure<C, R> shrunk) {
        if (shrunk.mismatch().kind() != MismatchKind.ERROR) {
            return false;
        }
        // In a race, the first call to end may itself be one that failed.
        List<Move<C>> serial = original.history().stream()
                .takeWhile(played -> played.operations().stream()
                        .limit(1)
                        .allMatch(made -> made.reply() == null || !kind.spec().isError(made.reply())))
                .flatMap(played -> played.serial().stream())
                .toList();
        long passed = Math.min(
                serial.size(),
                original.history().stream()
                                .mapToLong(played -> played.serial().size())
                                .sum()
                        - 1);
        List<Move<C>> start = serial.stream()
                .limit(Math.min(
                        passed, original.dependsOnTiming() ? 1 : shrunk.plan().size() + 3))
                .map(move -> move.map(UnaryOperator.identity(), via -> Via.FIRST))
                .toList();
        return start.isEmpty()
                ? known.lingering().isPresent()
                : play.apply(start).isPresent();
    }

    Evidence evidence(Shrunk<C, R> shrunk) {
        return new Diagnoser<>(trial.rule(), kind, shrunk).evidence();
    }
}
