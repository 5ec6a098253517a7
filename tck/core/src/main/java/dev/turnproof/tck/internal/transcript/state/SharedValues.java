package dev.turnproof.tck.internal.transcript.state;

import dev.turnproof.api.json.Json;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Lineup;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lets the sessions of one app get in each other's way over the values that they share, or must not share. */
public record SharedValues(StateProbe probe) {
    private static final Ingredient<String> PREFIX = Ingredient.of("prefix", List.of("user:", "app:"));
    private static final Ingredient<Boolean> STARTED = Ingredient.of("a value before", List.of(false, true));
    private static final List<String> NAMES = List.of("user:city", "app:city");

    public SharedValues(Trial trial) {
        this(new StateProbe(trial));
    }

    /** A session is loaded, another changes what they share, and then the first is appended to. */
    public void outliveAnOlderCopy() {
        NAMES.forEach(name -> probe.afresh(steps -> {
            Key key = probe.newKey();
            Key sibling = key.withId(probe.newName());
            steps.create(key, sibling);
            steps.play(
                    probe.set(key, name, "Oslo"),
                    TranscriptCall.of(Action.HOLD, key).with(1),
                    probe.set(sibling, name, "Lima"),
                    probe.change(Action.APPEND_HELD, key, name + "2", Json.of("Rome"))
                            .with(1)
                            .refusable());
            steps.read(sibling, key);
            steps.play(probe.remove(key, List.of(name, name + "2")));
        }));
    }

    /** Each lane has a session of its own, and sets names of its own. */
    public void race() {
        Trial trial = probe.trial();
        Ingredient<Lineup> lineups = Lineup.all(trial);
        Crossing.repeated(trial, Budgets.race(trial), "race", List.of(lineups, PREFIX, STARTED))
                .forEach(mix -> probe.afresh(steps -> {
                    Key reader = probe.newKey();
                    var names = new ArrayList<>(List.of(mix.get(PREFIX) + "before"));
                    steps.create(reader);
                    if (mix.get(STARTED)) {
                        steps.play(probe.set(reader, names.get(0), "Oslo"));
                    }
                    var lanes = new ArrayList<Lane<TranscriptCall>>();
                    for (Via via : mix.get(lineups).lanes()) {
                        Key own = reader.withId(probe.newName());
                        steps.each(via, Action.CREATE, own);
                        List<String> set = Stream.of("a", "b")
                                .map(name -> mix.get(PREFIX) + name + lanes.size())
                                .toList();
                        names.addAll(set);
                        lanes.add(new Lane<>(
                                via,
                                set.stream()
                                        .map(name ->
                                                probe.set(own, name, "Lima").refusable())
                                        .toList(),
                                false));
                    }
                    steps.moves().together(lanes, null);
                    steps.read(reader);
                    steps.play(probe.remove(reader, names));
                }));
    }

    /** Apps and users whose names are nearly the same, or run into each other. A store may refuse such a name. */
    public void stayWithTheirOwner() {
        for (NearIds group : List.of(NearIds.CASE, NearIds.SPACES, NearIds.PREFIXES, NearIds.PATTERNS)) {
            for (int part : List.of(0, 1)) {
                Key key = probe.newKey();
                areApart(group.around(probe.newName()).stream()
                        .map(name -> key.withScope(part, name).withId(probe.newName()))
                        .toList());
            }
        }
        for (String separator : NearIds.SEPARATORS) {
            String app = probe.newName();
            String user = probe.newName();
            areApart(List.of(
                    new Key(List.of(app + separator + "y", user), probe.newName()),
                    new Key(List.of(app, "y" + separator + user), probe.newName())));
        }
    }

    private void areApart(List<Key> keys) {
        probe.afresh(steps -> {
            keys.forEach(key -> steps.play(TranscriptCall.of(Action.CREATE, key).refusable()));
            // Either may be the pattern that matches the others.
            for (Key writer : List.of(keys.get(0), keys.get(keys.size() - 1))) {
                NAMES.forEach(name -> steps.play(probe.set(writer, name, "of " + keys.indexOf(writer))));
                keys.forEach(steps::read);
            }
            steps.play(probe.remove(keys.get(0), NAMES), probe.remove(keys.get(keys.size() - 1), NAMES));
        });
    }
}
