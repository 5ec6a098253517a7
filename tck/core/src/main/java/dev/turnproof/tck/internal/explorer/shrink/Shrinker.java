package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.run.Operation;
import dev.turnproof.tck.internal.explorer.run.Played;
import dev.turnproof.tck.internal.explorer.spec.Rulebook;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Drops a failing plan's moves, then makes each ingredient plain in turn. What remains is what the failure needs. */
public final class Shrinker<C, R> {
    private static final int MOST_REPEATS = 40;

    private final Trial trial;
    private final Spec<?, C, R> spec;
    private final Wording<C, R> wording;
    private final Replays<C, R> replays;

    /** @param play plays a plan from nothing */
    public Shrinker(
            Trial trial,
            Rulebook<?, C, R> rules,
            Function<List<Move<C>>, Optional<Failure<C, R>>> play,
            Rounds budget,
            Failure<C, R> failure) {
        this.trial = trial;
        this.spec = rules.spec();
        this.wording = rules.wording();
        this.replays = new Replays<>(play, wording, budget, Budgets.longestShrinking(trial), failure);
    }

    /** @param makePlain works on what the calls hold, other than names */
    public Shrunk<C, R> shrink(Names<C> names, Consumer<Experiments<C>> makePlain) {
        if (replays.failure().dependsOnTiming() && !dropTiming()) {
            return shrinkByRepeating();
        }
        // Every later try is cheaper without the calls of others.
        keepOnlyWithSame(wording::scope);
        if (!replays.keepPlan(replays.plan())) {
            return Shrunk.asItIs(replays.failure());
        }
        soften();
        dropMoves(need -> {});
        soften();
        circumstances(replays.failure()).forEach(replays::need);
        new NameShrinker<>(trial, names, replays).shrink();
        makePlain.accept(replays);
        // Plainer calls may need fewer steps before them.
        dropMoves(replays::need);
        noteCrossing(names);
        if (replays.hasTime() && !replays.isSteady()) {
            return Shrunk.asItIs(replays.failure());
        }
        return new Shrunk<>(replays.failure(), List.copyOf(replays.measured()), List.copyOf(replays.unmeasured()));
    }

    /** Plays nothing, and lists as suspects all that is not plain in the case. */
    public Shrunk<C, R> survey(Names<C> names, Consumer<Experiments<C>> makePlain) {
        replays.giveUp();
        circumstances(replays.failure()).forEach(replays::need);
        new NameShrinker<>(trial, names, replays).shrink();
        makePlain.accept(replays);
        noteCrossing(names);
        replays.need(new Need(Need.Sort.COUNT, Need.MANY));
        return new Shrunk<>(replays.failure(), List.of(), List.copyOf(replays.unmeasured()));
    }

    /** Calls that could not be dropped, though they are in another scope or on another key, have reached across. */
    private void noteCrossing(Names<C> names) {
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

    /** The same calls one after another, in the order in which they ended. */
    private boolean dropTiming() {
        var serial = new ArrayList<Move<C>>();
        for (Played<C, R> played : replays.failure().history()) {
            serial.addAll(played.serial());
            played.move().disruption().ifPresent(what -> serial.add(new Move.Disrupt<>(what)));
        }
        Object key = spec.key(replays.failure().culprit().call());
        List<Move<C>> reads = Move.sends(Via.FIRST, readsOf(key, serial));
        serial.addAll(reads);
        // A write that won the race may be refused in that order, so each lane also gets a turn of its own.
        var laneByLane = new ArrayList<Move<C>>();
        for (Move<C> move : replays.plan()) {
            if (move instanceof Move.Overlap<C> overlap) {
                overlap.lanes().stream()
                        .flatMap(lane -> Move.sends(lane.via(), lane.calls()).stream())
                        .forEach(send -> {
                            laneByLane.add(send);
                            laneByLane.addAll(
                                    send.calls().stream()
                                                    .anyMatch(call -> spec.writes(call)
                                                            && spec.key(call).equals(key))
                                            ? reads
                                            : List.of());
                        });
            } else if (move instanceof Move.Send<C>) {
                laneByLane.add(move);
            }
        }
        return replays.keepPlan(without(serial, move -> move.disruption().isPresent()))
                || replays.keepPlan(laneByLane)
                || (serial.stream().anyMatch(move -> move.disruption().isPresent())
                        && (replays.keepPlan(restartsForKills(serial)) || replays.keepPlan(serial)));
    }

    private List<C> readsOf(Object key, List<Move<C>> plan) {
        return plan.stream()
                .flatMap(move -> move.calls().stream())
                .filter(call -> !spec.writes(call) && spec.key(call).equals(key))
                .distinct()
                .toList();
    }

    /** A pass proves little here, so the only needs named are those that the plan without timing has shown. */
    private Shrunk<C, R> shrinkByRepeating() {
        List<Need> timing = circumstances(replays.failure()).stream()
                .filter(need -> need.sort() != Need.Sort.INSTANCES)
                .toList();
        boolean measured = replays.hasTime();
        boolean kills = timing.stream().anyMatch(need -> need.sort() == Need.Sort.DISRUPTION);
        replays.repeatUpTo(MOST_REPEATS);
        if (!kills && replays.keepPlan(replays.plan())) {
            replays.repeatUpTo(MOST_REPEATS / 4);
            Reduction.fewest(replays.plan(), replays::keepPlan);
            dropLanes();
        }
        return new Shrunk<>(replays.failure(), measured ? timing : List.of(), measured ? List.of() : timing);
    }

    private void dropLanes() {
        List<Move<C>> plan = replays.plan();
        for (int i = 0; i < plan.size(); i++) {
            int place = i;
            if (plan.get(place) instanceof Move.Overlap<C> overlap) {
                Reduction.fewest(overlap.lanes(), lanes -> {
                    var fewer = new ArrayList<>(plan);
                    fewer.set(place, new Move.Overlap<>(lanes, overlap.disruption()));
                    return lanes.size() > 1 && replays.keepPlan(fewer);
                });
            }
        }
    }

    /** No disruption, then a restart for a kill, and one instance for several. */
    private void soften() {
        keepIfChanged(without(replays.plan(), move -> move instanceof Move.Disrupt<C>));
        keepIfChanged(replays.plan().stream()
                .flatMap(move -> move instanceof Move.Overlap<C> cut
                        ? Move.sends(Via.FIRST, cut.calls()).stream()
                        : Stream.of(move))
                .toList());
        if (trial.claims().has(Capability.DURABLE)) {
            keepIfChanged(restartsForKills(replays.plan()));
        }
        if (replays.plan().stream().noneMatch(Shrinker::isKill)) {
            keepIfChanged(through(via -> Via.FIRST));
            if (trial.claims().has(Capability.SHARED)) {
                keepIfChanged(through(via -> via == Via.FIRST ? via : Via.SECOND));
            }
        }
    }

    private static boolean isKill(Move<?> move) {
        return move.disruption()
                .filter(what -> what.kind() == Disruption.Kind.KILL)
                .isPresent();
    }

    private static <C> List<Move<C>> restartsForKills(List<Move<C>> plan) {
        return plan.stream()
                .map(move -> move instanceof Move.Disrupt<C> disrupt
                                && disrupt.what().kind() != Disruption.Kind.CLOSE
                        ? new Move.Disrupt<C>(Disruption.RESTART)
                        : move)
                .map(move -> move.map(UnaryOperator.identity(), via -> via == Via.CHILD ? Via.FIRST : via))
                .toList();
    }

    private List<Move<C>> through(UnaryOperator<Via> instead) {
        return replays.plan().stream()
                .map(move -> move.map(UnaryOperator.identity(), instead))
                .toList();
    }

    private void dropMoves(Consumer<Need> counts) {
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
                    counts.accept(
                            new Need(Need.Sort.COUNT, Need.MANY, count.words(verb.substring(verb.indexOf(':') + 1))));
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
        List<Played<C, R>> history = replays.failure().history();
        List<Integer> refused = IntStream.range(0, history.size() - 1)
                .filter(i -> history.get(i).move() instanceof Move.Send<C>
                        && history.get(i).operations().stream()
                                .allMatch(made -> made.reply() != null && spec.isRefusal(made.reply())))
                .boxed()
                .toList();
        keepIfChanged(keeping(replays.plan(), refused, List.of()));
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

    private void keepOnlyWithSame(Function<C, Object> trait) {
        Object wanted = trait.apply(replays.failure().culprit().call());
        keepOnly(call -> trait.apply(call).equals(wanted));
    }

    private void keepOnly(Predicate<C> wanted) {
        keepIfChanged(keeping(
                replays.plan(),
                placesOf(move -> move instanceof Move.Send<C> send && !wanted.test(send.call())),
                List.of()));
    }

    private void keepIfChanged(List<Move<C>> plan) {
        if (!plan.equals(replays.plan())) {
            replays.keepPlan(plan);
        }
    }

    private static <C> List<Move<C>> without(List<Move<C>> plan, Predicate<Move<C>> unwanted) {
        return plan.stream().filter(unwanted.negate()).toList();
    }

    /** The disruptions, overlaps and instances in a case. */
    static <C, R> List<Need> circumstances(Failure<C, R> failure) {
        var needs = new LinkedHashSet<Need>();
        for (Move<C> move : failure.plan()) {
            boolean during = move instanceof Move.Overlap<C>;
            move.disruption()
                    .filter(what -> what.kind() != Disruption.Kind.START_BACKEND)
                    .ifPresent(what -> needs.add(new Need(
                            Need.Sort.DISRUPTION,
                            what.kind().toString(),
                            what.kind() + (during ? " during a write" : ""))));
            if (during && move.disruption().isEmpty()) {
                needs.add(new Need(Need.Sort.OVERLAP, "calls at the same time"));
            }
        }
        if (needs.stream()
                .anyMatch(need -> !need.key().equals(Disruption.Kind.RESTART.toString())
                        && need.sort() == Need.Sort.DISRUPTION)) {
            needs.removeIf(need -> need.sort() == Need.Sort.OVERLAP
                    || (failure.dependsOnTiming() && need.key().equals(Disruption.Kind.RESTART.toString())));
        }
        long instances = failure.history().stream()
                .flatMap(played -> played.operations().stream())
                .map(Operation::via)
                .distinct()
                .count();
        if (instances > 1 && failure.plan().stream().noneMatch(Shrinker::isKill)) {
            needs.add(new Need(Need.Sort.INSTANCES, "two instances"));
        }
        return List.copyOf(needs);
    }
}
