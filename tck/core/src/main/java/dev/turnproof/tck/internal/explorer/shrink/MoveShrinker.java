package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Played;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Leaves out the moves that a failure can do without, and counts those of which it needs many. */
record MoveShrinker<C, R>(Spec<?, C, R> spec, Wording<C, R> wording, Replays<C, R> replays) {
    void dropMoves(Consumer<Need> counts) {
        // The likeliest cuts first, since each try costs time.
        keepOnlyWithSame(spec::key);
        keepOnlyWithSame(wording::area);
        keepOnlyWithSame(wording::scope);
        keepOnly(spec::writes);
        dropRefusals();
        var counted = new HashSet<String>();
        for (String verb : verbsByNumber()) {
            List<Integer> places = placesOf(move -> verb.equals(verbOf(move)));
            if (places.size() > 2) {
                List<Move<C>> plan = replays.plan();
                Reduction.fewest(places, some -> replays.keepPlan(keeping(plan, places, some)), count -> {
                    counts.accept(Need.count(count, count.words(verb.substring(verb.indexOf(':') + 1))));
                    counted.add(count.fails() > Reduction.FEW ? verb : "");
                });
                dropRefusals();
            }
        }
        List<Move<C>> plan = replays.plan();
        List<Integer> places = placesOf(move -> !counted.contains(verbOf(move)));
        Reduction.fewest(places, some -> replays.keepPlan(keeping(plan, places, some)));
    }

    private void dropRefusals() {
        replays.keepIfChanged(keeping(replays.plan(), refusals(), List.of()));
    }

    /** For a case from which all has been dropped that can be. */
    void noteRefusals() {
        if (!refusals().isEmpty()) {
            replays.need(Need.REFUSAL);
        }
    }

    private List<Integer> refusals() {
        List<Played<C, R>> history = replays.failure().history();
        return IntStream.range(0, history.size() - 1)
                .filter(i -> history.get(i).move() instanceof Move.Send<C>
                        && history.get(i).operations().stream()
                                .allMatch(made -> spec.writes(made.call())
                                        && made.reply() != null
                                        && spec.isRefusal(made.reply())))
                .boxed()
                .toList();
    }

    private String verbOf(Move<C> move) {
        return move instanceof Move.Send<C> send
                ? wording.area(send.call()) + ":" + wording.verb(send.call())
                : ":disruption";
    }

    private List<String> verbsByNumber() {
        Map<String, Long> numbers = replays.plan().stream()
                .collect(Collectors.groupingBy(this::verbOf, LinkedHashMap::new, Collectors.counting()));
        return numbers.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Never the last move, which is the one that fails. */
    private List<Integer> placesOf(Predicate<Move<C>> wanted) {
        List<Move<C>> plan = replays.plan();
        return IntStream.range(0, plan.size() - 1)
                .filter(i -> wanted.test(plan.get(i)))
                .boxed()
                .toList();
    }

    private static <C> List<Move<C>> keeping(List<Move<C>> plan, List<Integer> candidates, List<Integer> kept) {
        var dropped = new HashSet<>(candidates);
        kept.forEach(dropped::remove);
        return IntStream.range(0, plan.size())
                .filter(i -> !dropped.contains(i))
                .mapToObj(plan::get)
                .toList();
    }

    void keepOnlyWithSame(Function<C, Object> trait) {
        Object wanted = trait.apply(replays.failure().culprit().call());
        keepOnly(call -> trait.apply(call).equals(wanted));
    }

    private void keepOnly(Predicate<C> wanted) {
        replays.keepIfChanged(keeping(
                replays.plan(),
                placesOf(move -> move instanceof Move.Send<C> send && !wanted.test(send.call())),
                List.of()));
    }
}
