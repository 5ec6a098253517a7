package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptView;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Kills the process that writes to a transcript, or the backend behind it, and looks at what is left. */
public record TranscriptCrashes(TranscriptProbe probe) {
    private static final int TRIES_TO_HIT = 5;
    private static final Ingredient<Boolean> WRITE_FIRST = Ingredient.of("then a write first", List.of(false, true));

    public TranscriptCrashes(Trial trial) {
        this(new TranscriptProbe(trial));
    }

    public void killBetweenCalls() {
        probe.steps().requireKills();
        TranscriptProbe child = probe.via(Via.CHILD);
        Key written = child.start(1);
        child.delete(probe.start(1));
        child.extend(written, 1);
        probe.disrupt(Disruption.kill(Via.CHILD));
    }

    public void killDuringWrites() {
        probe.steps().requireKills();
        Trial trial = probe.trial();
        Ingredient<Action> ways = Ingredient.of("write", probe.ways());
        Ingredient<MessageKind> kinds =
                KeptContent.kinds(probe).where(kind -> kind.with("a").size() == 1);
        Crossing.repeated(trial, Budgets.kill(trial), "kill", List.of(ways, kinds, WRITE_FIRST))
                .forEach(mix -> probe.afresh(store -> {
                    Key key = store.via(Via.CHILD).start(2);
                    store.steps().killDuring(writes(store, mix.get(ways), key, mix.get(kinds), TRIES_TO_HIT));
                    // A store may repair itself only when it is read, or only when it is written.
                    if (!mix.get(WRITE_FIRST)) {
                        store.load(key);
                    }
                    store.extend(key, 1);
                }));
    }

    /** Each takes several blocks, and all together stay within the declared size and a TEXT column. */
    private static List<TranscriptCall> writes(
            TranscriptProbe store, Action way, Key key, MessageKind kind, int count) {
        Trial trial = store.trial();
        int characters = Math.min(6_000, trial.claims().limits().recordBytes() / 20);
        var calls = new ArrayList<TranscriptCall>();
        for (int i = 0; i < count; i++) {
            calls.addAll(way == Action.SAVE_IF ? List.of(TranscriptCall.of(Action.VERSION, key)) : List.of());
            calls.add(TranscriptCall.of(way, key)
                    .with(store.samples()
                            .entries(Stream.generate(() -> kind.with(Texts.plain(characters, trial.random())))
                                    .limit(way == Action.APPEND ? 1 : 8)
                                    .flatMap(List::stream)
                                    .toList())));
        }
        return calls;
    }

    /** Every kind of write is acknowledged just before the backend dies, and every kind of call is made while it is down. */
    public void stopBackendBetweenCalls() {
        probe.steps().requireOutages();
        probe.afresh(store -> {
            // These transcripts are not read beforehand, so no cache of reads can answer for them.
            var during = new ArrayList<>(List.of(
                    TranscriptCall.of(Action.LOAD, store.start(1)), TranscriptCall.of(Action.DELETE, store.start(1))));
            for (Action way : store.ways()) {
                Key key = store.newKey();
                store.write(way, key, store.samples().next(1), Demand.USUAL);
                if (way == Action.SAVE_IF) {
                    store.send(Action.VERSION, key);
                }
                during.add(TranscriptCall.of(way, key).with(store.samples().next(1)));
            }
            store.delete(store.start(1));
            store.disrupt(Disruption.STOP_BACKEND);
            if (store.has(Ability.LIST)) {
                store.send(Action.LIST, store.newKey());
            }
            store.steps().sendInOutage(during);
            recover(store);
        });
        probe.trial().tried("1 outage");
    }

    public void stopBackendDuringWrites() {
        probe.steps().requireOutages();
        Trial trial = probe.trial();
        Ingredient<Action> ways = Ingredient.of("write", probe.ways());
        Crossing.repeated(trial, Budgets.outage(trial), "outage", List.of(ways))
                .forEach(mix -> probe.afresh(store -> {
                    Key key = store.start(2);
                    var calls = new ArrayList<>(writes(store, mix.get(ways), key, MessageKind.USER, 2));
                    if (mix.get(ways) != Action.SAVE) {
                        // The lane repeats, and must neither outgrow the store nor send an id that it holds.
                        calls.add(0, TranscriptCall.of(Action.DELETE, key));
                        calls.addAll(
                                1,
                                store.has(Ability.CREATE) ? List.of(TranscriptCall.of(Action.CREATE, key)) : List.of());
                    }
                    store.steps().together(List.of(new Lane<>(Via.FIRST, calls, true)), Disruption.STOP_BACKEND);
                    recover(store);
                }));
    }

    /** Reads and writes through the instance that stayed open, then reads through a new one, which no cache can help. */
    private static void recover(TranscriptProbe store) {
        store.disrupt(Disruption.START_BACKEND);
        store.readBack();
        store.start(1);
        store.steps().restartIfDurable();
        store.readBack();
    }

    /** Has the fixture damage a transcript, with no instance open that could still have it in a cache. */
    public void damage() throws Exception {
        Trial trial = probe.trial();
        trial.require(Capability.CORRUPT);
        Key key = probe.keeps(Ability.TOOL_MESSAGES)
                ? probe.start(probe.samples().entries(MessageKind.TOOL.with("rain")))
                : probe.start(2);
        probe.steps().restartIfDurable();
        TranscriptView.fixture(trial.subject().fixture())
                .corrupt(trial.subject().storage(), key);
        TranscriptCall load = TranscriptCall.of(Action.LOAD, key);
        probe.execution().note("what is stored is damaged");
        probe.execution().abandon(load);
        if (!probe.execution().sendUnjudged(Via.FIRST, load).isFailure()) {
            throw probe.execution()
                    .refute(new Mismatch(MismatchKind.FALSE_SUCCESS, "an error", "The damage went unreported."));
        }
    }
}
