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
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.internal.store.spec.KeyState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Kills a process in the middle of a write, a few times over on the same records, so that the debris of one kill is
 * under the writes before the next.
 */
public record StoreKills(StoreProbe probe) {
    private static final int KILLS_ON_ONE_ID = 3;
    private static final int TRIES_TO_HIT = 5;
    private static final int BYSTANDERS = 3;
    private static final Ingredient<AimedWrite> TARGET = Ingredient.of("write", List.of(AimedWrite.values()));
    private static final Ingredient<FirstAfter> FIRST = Ingredient.of("then first", List.of(FirstAfter.values()));
    private static final Ingredient<Boolean> SURVIVOR =
            Ingredient.of("through an instance that was open", List.of(false, true));
    private static final Ingredient<Boolean> CROWDED = Ingredient.of("other writers", List.of(false, true));

    /** A store may repair itself only when it is read, or only when it is written. A caller often retries at once. */
    private enum FirstAfter {
        READ,
        WRITE,
        RETRY;

        @Override
        public String toString() {
            return "a " + name().toLowerCase(Locale.ROOT);
        }
    }

    public StoreKills(Trial trial) {
        this(new StoreProbe(trial));
        trial.require(Capability.KILLABLE);
    }

    public void cross(List<AimedWrite> wanted, Thresholds.Size... sizes) {
        Trial trial = probe.trial();
        List<Port> ports = probe.require(
                wanted.stream().map(target -> target.port).distinct().toArray(Port[]::new));
        probe.explorer().requireNoHangAfter(Disruption.Kind.KILL);
        probe.allow(Duration.ofSeconds(sizes[sizes.length - 1].bytes() / Thresholds.ITEM.bytes()));
        var ingredients = new ArrayList<Ingredient<?>>(List.of(
                TARGET.taking(wanted).where(target -> ports.contains(target.port)),
                Thresholds.sizes(trial, Calls.limit(trial, ports.get(0)), sizes),
                FIRST,
                SURVIVOR.where(open -> !open || trial.claims().has(Capability.MULTI_PROCESS)),
                CROWDED.where(crowded -> !crowded || trial.claims().has(Capability.CONCURRENT))));
        if (!wanted.contains(AimedWrite.PUT)) {
            // Each thing that a purge removes has to be written first.
            ingredients.add(Thresholds.COUNT.taking(
                    wanted.contains(AimedWrite.PURGE_EVENTS) ? List.of(1, 110) : List.of(1, 12, 1_010)));
        }
        Crossing crossing = Crossing.repeated(trial, Budgets.kill(trial), "kill", ingredients);
        for (Optional<Mix> first = crossing.next(); first.isPresent(); first = crossing.next()) {
            Mix mix = first.get();
            probe.afresh(fresh -> episode(fresh.execution(), Calls.of(trial, mix, fresh.scope()), crossing));
        }
    }

    private void episode(Execution<KeyState, ScopedCall, StoreReply> execution, Calls first, Crossing crossing) {
        Calls calls = first;
        for (int kill = 1; ; kill++) {
            strike(execution, calls, kill);
            Optional<Mix> next = kill < KILLS_ON_ONE_ID ? crossing.next() : Optional.empty();
            // A process that is started now is the next victim. After the last kill none has to be.
            Via fresh = next.isPresent() ? Via.CHILD : Via.FIRST;
            if (!calls.mix().get(SURVIVOR) && fresh == Via.FIRST) {
                execution.play(new Move.Disrupt<>(Disruption.RESTART));
            }
            takeOver(execution, calls.mix().get(SURVIVOR) ? Via.SECOND : fresh, calls, kill);
            if (next.isEmpty()) {
                break;
            }
            calls = calls.mixing(next.get());
        }
        // A write that landed behind debris may be lost only now.
        execution.play(new Move.Disrupt<>(Disruption.RESTART));
        ReadBack.all(execution, Via.FIRST, calls);
    }

    private void strike(Execution<KeyState, ScopedCall, StoreReply> execution, Calls calls, int kill) {
        AimedWrite target = calls.mix().get(TARGET);
        if (calls.mix().get(SURVIVOR)) {
            execution.play(Move.sends(Via.SECOND, target.calls(calls.small())));
        }
        int tries = calls.mix().get(Thresholds.SIZE).bytes() > Thresholds.ITEM.bytes()
                        || calls.mix().get(Thresholds.COUNT) > 100
                ? 3
                : TRIES_TO_HIT;
        var lanes = new ArrayList<>(List.of(new Lane<>(Via.CHILD, target.calls(calls, tries), false)));
        for (int i = 0; i < BYSTANDERS && calls.mix().get(CROWDED); i++) {
            lanes.add(new Lane<>(
                    Via.CHILD,
                    target.calls(calls.small().sized(2_000).on(calls.name("b" + kill + "-" + i)), 2 * TRIES_TO_HIT),
                    true));
        }
        execution.play(new Move.Overlap<>(lanes, Optional.of(Disruption.kill(Via.CHILD))));
    }

    private void takeOver(Execution<KeyState, ScopedCall, StoreReply> execution, Via via, Calls calls, int kill) {
        AimedWrite target = calls.mix().get(TARGET);
        List<ScopedCall> cutOff = execution.cutOff();
        switch (calls.mix().get(FIRST)) {
            case READ -> ReadBack.all(execution, via, calls);
            case RETRY -> cutOff.forEach(write -> execution.send(via, write));
            case WRITE -> execution.play(Move.sends(via, target.calls(calls.with(Thresholds.COUNT, 1))));
        }
        // Debris shows when something else is written in its place.
        cutOff.forEach(write -> execution.play(Move.sends(via, inPlaceOf(write.call(), calls.small()))));
        // Nothing replaces this record before the next kill.
        execution.play(
                Move.sends(via, List.of(calls.small().on(calls.name("w" + kill)).firstWrite(target.port))));
        if (calls.mix().get(FIRST) == FirstAfter.READ) {
            execution.play(Move.sends(via, target.calls(calls.small())));
        } else {
            ReadBack.all(execution, via, calls);
        }
    }

    private static List<ScopedCall> inPlaceOf(StoreCall write, Calls any) {
        Calls calls = any.on(write.sessionId());
        if (write instanceof EventCall.Append append) {
            ScopedCall read = calls.readEvents(append.runId());
            return List.of(read, calls.appendEvents(append.runId(), false), read);
        }
        if (write instanceof ArtifactCall.Put put) {
            String id = put.stored().artifact().id();
            return List.of(calls.put(id), calls.readArtifact(id));
        }
        return write.port() == Port.SESSIONS
                ? List.of(calls.create(), calls.readHead(), calls.append(), calls.read())
                : List.of(calls.firstWrite(write.port()));
    }
}
