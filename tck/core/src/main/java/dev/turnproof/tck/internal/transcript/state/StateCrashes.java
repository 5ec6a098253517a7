package dev.turnproof.tck.internal.transcript.state;

import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.stream.IntStream;

/** Kills the process that changes a state. */
public record StateCrashes(StateProbe probe) {
    private static final int TRIES_TO_HIT = 5;
    private static final Ingredient<String> PREFIX = Ingredient.of("state", List.of("own", "user:"));

    public StateCrashes(Trial trial) {
        this(new StateProbe(trial));
    }

    /** Shared values may live apart from the session, so only its own have to agree with its messages. */
    public void killDuringChanges() {
        probe.requireKills();
        Crossing.repeated(probe.trial(), Budgets.kill(probe.trial()), "kill", List.of(PREFIX))
                .forEach(mix -> probe.afresh(steps -> {
                    boolean own = mix.get(PREFIX).equals(PREFIX.plain());
                    String name = (own ? "" : mix.get(PREFIX)) + "step";
                    Key key = probe.newKey();
                    steps.play(Via.CHILD, TranscriptCall.of(Action.CREATE, key), probe.set(key, name, "first"));
                    List<TranscriptCall> changes = IntStream.range(0, TRIES_TO_HIT)
                            .mapToObj(i -> probe.set(key, name, "s" + i))
                            .toList();
                    steps.moves().killDuring(changes);
                    steps.play(
                            TranscriptCall.of(Action.STATE, key).with(own ? Demand.COUNTED : Demand.USUAL),
                            probe.remove(key, List.of(name)));
                }));
    }
}
