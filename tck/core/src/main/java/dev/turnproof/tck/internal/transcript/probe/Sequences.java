package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Property;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Runs generated sequences of calls on a few transcripts, and compares each read with a model. */
public final class Sequences {
    private static final int KEYS = 3;

    private enum Kind {
        WRITE,
        LOAD,
        LATEST,
        LIST,
        DELETE
    }

    private record Move(Kind kind, Via via, Action way, int key, int count) {}

    private final Trial trial;
    private final TranscriptProbe probe;

    public Sequences(Trial trial) {
        this.trial = trial;
        this.probe = new TranscriptProbe(trial);
    }

    public void agreeWithTheModel() {
        Property.check(trial, trial.effort().pick(6, 25, 500), this::moves, this::play);
    }

    private Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.of(
                                Kind.WRITE, Kind.WRITE, Kind.WRITE, Kind.LOAD, Kind.LATEST, Kind.LIST, Kind.DELETE),
                        Arbitraries.of(
                                trial.claims().has(Capability.SHARED)
                                        ? List.of(Via.FIRST, Via.SECOND)
                                        : List.of(Via.FIRST)),
                        Arbitraries.of(probe.writes()),
                        Arbitraries.integers().between(0, KEYS - 1),
                        Arbitraries.integers().between(1, 4))
                .as(Move::new)
                .list()
                .ofMaxSize(20);
    }

    private void play(List<Move> moves) {
        probe.newCase();
        List<Key> keys = Stream.generate(probe::newKey).limit(KEYS).toList();
        var model = new LinkedHashMap<Key, List<Entry>>();
        moves.forEach(move -> make(move, keys, model));
        moves.stream()
                .map(move -> keys.get(move.key()))
                .distinct()
                .forEach(key -> probe.expect(key, model.getOrDefault(key, List.of())));
        model.keySet().forEach(probe::delete);
    }

    private void make(Move move, List<Key> keys, Map<Key, List<Entry>> model) {
        Caller caller = probe.via(move.via());
        Key key = keys.get(move.key());
        List<Entry> held = model.getOrDefault(key, List.of());
        if (move.kind() == Kind.WRITE && probe.fit(held.size() + move.count()) == held.size() + move.count()) {
            if (!model.containsKey(key)) {
                caller.create(key);
            }
            List<Entry> entries = probe.samples().next(move.count());
            caller.call(caller.write(move.way(), key, entries));
            model.put(key, move.way() == Action.APPEND ? Samples.join(held, entries) : entries);
        } else if (move.kind() == Kind.DELETE && model.remove(key) != null) {
            caller.delete(key);
        } else if (move.kind() == Kind.LATEST && probe.has(Ability.LATEST)) {
            caller.expect(
                    Call.of(Action.LATEST, key).with(move.count()),
                    held.subList(Math.max(0, held.size() - move.count()), held.size()));
        } else if (move.kind() == Kind.LIST && probe.has(Ability.LIST)) {
            caller.expectListed(key, List.copyOf(model.keySet()));
        } else {
            caller.expect(key, held);
        }
    }
}
