package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.internal.store.spec.KeyState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Kills the backend behind a store, and starts it again. Calls go through one instance, which stays open. */
public record Outages(StoreProbe probe) {
    private static final int WRITES_INTO_AN_OUTAGE = 40;

    public Outages(Trial trial) {
        this(new StoreProbe(trial));
        trial.require(Capability.BACKEND_RESTART);
        probe.explorer().requireNoHangAfter(Disruption.Kind.STOP_BACKEND);
    }

    private List<AimedWrite> targets() {
        return Stream.of(AimedWrite.values())
                .filter(target -> probe.has(target.port))
                .toList();
    }

    /** Every kind of write is acknowledged just before the kill, and every kind of call is made during the outage. */
    public void betweenCalls() {
        probe.afresh(fresh -> {
            Calls calls = Calls.of(probe.trial(), Mix.PLAIN, fresh.scope());
            var execution = fresh.execution();
            var during = new ArrayList<ScopedCall>();
            for (AimedWrite target : targets()) {
                Calls own = calls.on(idFor(calls, "before", target));
                execution.play(Move.sends(Via.FIRST, target.calls(own)));
                var next = new ArrayList<>(target.calls(calls.on(idFor(calls, "during", target))));
                during.add(next.remove(next.size() - 1));
                execution.play(Move.sends(Via.FIRST, next));
            }
            // These records are not read beforehand, so no cache can answer for them.
            Calls unread = calls.on(calls.name("unread"));
            for (Port port : probe.require(Port.values())) {
                execution.play(Move.sends(Via.FIRST, List.of(unread.firstWrite(port))));
                during.addAll(reads(unread, port));
            }
            execution.play(new Move.Disrupt<>(Disruption.STOP_BACKEND));
            // All at once, so that the rule waits out the subject's timeout only once.
            execution.play(
                    probe.trial().claims().has(Capability.CONCURRENT)
                            ? List.of(new Move.Overlap<>(
                                    during.stream()
                                            .map(call -> new Lane<>(Via.FIRST, List.of(call), false))
                                            .toList(),
                                    Optional.empty()))
                            : Move.sends(Via.FIRST, during));
            recover(execution, calls);
        });
        probe.trial().tried("1 outage, around " + Show.count(targets().size(), "kind") + " of write");
    }

    private static String idFor(Calls calls, String prefix, AimedWrite target) {
        return calls.name(prefix + "-" + target.toString().replace(' ', '-'));
    }

    private static List<ScopedCall> reads(Calls calls, Port port) {
        String inner = calls.inner().get(0);
        return switch (port) {
            case SESSIONS ->
                Stream.concat(
                                Stream.of(calls.read(), calls.readHead()),
                                calls.lists().stream().limit(1))
                        .toList();
            case EVENTS -> List.of(calls.readEvents(inner));
            case ARTIFACTS -> List.of(calls.readArtifact(inner), calls.listArtifacts());
        };
    }

    /** Every kind of write is under way, or one after another where the subject takes one call at a time. */
    public void duringWrites() {
        Trial trial = probe.trial();
        boolean concurrent = trial.claims().has(Capability.CONCURRENT);
        var ingredients = List.<Ingredient<?>>of(
                Thresholds.sizes(trial, Calls.limit(trial, Port.SESSIONS), Thresholds.SMALL, Thresholds.COLUMN));
        Crossing.repeated(trial, Budgets.outage(trial), "outage", ingredients)
                .forEach(mix -> probe.afresh(fresh -> {
                    Calls calls = Calls.of(trial, mix, fresh.scope());
                    List<List<ScopedCall>> writes = targets().stream()
                            .map(target -> target.calls(
                                    calls.on(idFor(calls, "s", target)), concurrent ? WRITES_INTO_AN_OUTAGE / 8 : 1))
                            .toList();
                    List<Lane<ScopedCall>> lanes = (concurrent
                                    ? writes
                                    : List.of(writes.stream()
                                            .flatMap(List::stream)
                                            .toList()))
                            .stream()
                                    .map(own -> new Lane<>(Via.FIRST, own, true))
                                    .toList();
                    fresh.execution().play(new Move.Overlap<>(lanes, Optional.of(Disruption.STOP_BACKEND)));
                    recover(fresh.execution(), calls);
                }));
    }

    /** Reads, writes once more, and reads through a new instance, which no cache can help. */
    private void recover(Execution<KeyState, ScopedCall, StoreReply> execution, Calls calls) {
        execution.play(new Move.Disrupt<>(Disruption.START_BACKEND));
        ReadBack.all(execution, Via.FIRST, calls);
        for (Port port : probe.require(Port.values())) {
            execution.play(Move.sends(
                    Via.FIRST, List.of(calls.small().on(calls.name("after")).firstWrite(port))));
        }
        if (probe.trial().claims().has(Capability.DURABLE)) {
            execution.play(new Move.Disrupt<>(Disruption.RESTART));
        }
        ReadBack.all(execution, Via.FIRST, calls);
    }
}
