package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Overview;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.harness.check.Rounds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Judges a history as it grows, key by key. A sequence is the case in which no calls overlap. */
final class Checker<S, C, R> {
    private static final Duration FOR_CONTEXT = Duration.ofMillis(300);

    /** A call that no order explains. */
    record Objection<C, R>(Object key, Operation<C, R> culprit, Mismatch mismatch) {}

    private final Spec<S, C, R> spec;
    private final Map<Object, Knowledge<S, C, R>> known = new LinkedHashMap<>();
    private final Map<Object, S> states = new LinkedHashMap<>();
    private final Set<Object> uncertain = new HashSet<>();

    Checker(Spec<S, C, R> spec) {
        this.spec = spec;
    }

    Checker<S, C, R> copy() {
        var copy = new Checker<>(spec);
        copy.known.putAll(known);
        copy.states.putAll(states);
        copy.uncertain.addAll(uncertain);
        return copy;
    }

    /** One state that each key may be in. */
    Map<Object, S> states() {
        return Collections.unmodifiableMap(states);
    }

    List<S> possibleStates(C call) {
        return knowledge(spec.key(call), call).positions().stream()
                .map(Knowledge.Position::state)
                .toList();
    }

    boolean isCertain(Object key) {
        return !uncertain.contains(key);
    }

    private Knowledge<S, C, R> knowledge(Object key, C call) {
        Knowledge<S, C, R> present = known.get(key);
        return present != null ? present : Knowledge.of(spec.initial(call));
    }

    /** Moves on past calls that may overlap, or objects to one and stays as it was. */
    Optional<Objection<C, R>> accept(List<Operation<C, R>> calls, boolean settled) {
        Operation<C, R> only = calls.size() == 1 ? calls.get(0) : null;
        Optional<Overview<S, C, R>> alone = only == null ? Optional.empty() : spec.overview(only.call());
        Map<Object, List<Operation<C, R>>> byKey = alone.isPresent() && uncertain.isEmpty() ? Map.of() : byKey(calls);
        var learnt = new LinkedHashMap<Object, Knowledge<S, C, R>>();
        for (var part : byKey.entrySet()) {
            var outcome =
                    knowledge(part.getKey(), part.getValue().get(0).call()).after(spec, part.getValue(), settled);
            Knowledge<S, C, R> next = outcome.knowledge();
            if (next == null) {
                Operation<C, R> culprit = outcome.culprit();
                Mismatch mismatch =
                        spec.mismatch(outcome.state(), culprit.call(), Objects.requireNonNull(culprit.reply()));
                return Optional.of(new Objection<>(part.getKey(), culprit, mismatch));
            }
            learnt.put(part.getKey(), next);
        }
        learnt.forEach(this::learn);
        if (only == null || only.reply() == null || alone.isEmpty() || !mayJudgeWhole(learnt.keySet())) {
            return Optional.empty();
        }
        return alone.get()
                .judge(only.call(), only.reply(), states)
                .map(mismatch -> new Objection<>(spec.key(only.call()), only, mismatch));
    }

    private void learn(Object key, Knowledge<S, C, R> knowledge) {
        known.put(key, knowledge);
        states.put(key, knowledge.anyState());
        if (knowledge.pending().isEmpty() && knowledge.hasOneState()) {
            uncertain.remove(key);
        } else {
            uncertain.add(key);
        }
    }

    /** A pending call is no obstacle for a key that this very reply has shown. */
    private boolean mayJudgeWhole(Set<Object> justShown) {
        return uncertain.stream()
                .allMatch(key -> justShown.contains(key)
                        && Objects.requireNonNull(known.get(key)).hasOneState());
    }

    private Map<Object, List<Operation<C, R>>> byKey(List<Operation<C, R>> calls) {
        var byKey = new LinkedHashMap<Object, List<Operation<C, R>>>();
        var overviews = new ArrayList<Operation<C, R>>();
        for (Operation<C, R> call : calls) {
            if (spec.overview(call.call()).isPresent()) {
                overviews.add(call);
            } else if (call.reply() != null || spec.writes(call.call())) {
                byKey.computeIfAbsent(spec.key(call.call()), key -> new ArrayList<>())
                        .add(call);
            }
        }
        for (Operation<C, R> call : overviews) {
            R reply = call.reply();
            if (reply != null) {
                var keys = new LinkedHashSet<>(known.keySet());
                keys.addAll(byKey.keySet());
                spec.overview(call.call())
                        .orElseThrow()
                        .byKey(call.call(), reply, keys)
                        .forEach((key, part) -> byKey.computeIfAbsent(key, unused -> new ArrayList<>())
                                .add(call.withReply(part)));
            }
        }
        return byKey;
    }

    /** The calls on the objection's key, less the reads and refusals without which it still stands. */
    List<Operation<C, R>> context(Objection<C, R> objection, List<Operation<C, R>> history) {
        Operation<C, R> culprit = objection.culprit();
        var kept = new ArrayList<>(byKey(history).getOrDefault(objection.key(), List.of()));
        kept.removeIf(call -> call.start() > culprit.end());
        Knowledge<S, C, R> start = Knowledge.of(spec.initial(culprit.call()));
        var time = new Rounds(0, Integer.MAX_VALUE, FOR_CONTEXT);
        for (int i = kept.size() - 1; i >= 0 && time.next(); i--) {
            if (!spec.writes(kept.get(i).call()) && kept.get(i).start() != culprit.start()) {
                Operation<C, R> read = kept.remove(i);
                if (kept.isEmpty() || start.after(spec, kept, false).knowledge() != null) {
                    kept.add(i, read);
                }
            }
        }
        return kept;
    }
}
