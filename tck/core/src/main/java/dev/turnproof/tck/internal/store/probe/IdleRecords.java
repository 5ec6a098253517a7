package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.kind.StoreDriver;
import dev.turnproof.tck.internal.store.kind.StoreKind;
import dev.turnproof.tck.internal.store.spec.KeyState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Records that are written before the first rule and left alone until the last. They show what no single rule lasts
 * long enough to see: expiry, eviction, and harm from compaction. Only storage that is thrown away afterwards gets them.
 */
public final class IdleRecords implements Subject.Resource {
    private final Scope scope;
    private final Store planter;
    private final int losses;
    private final long plantedAt = System.nanoTime();
    private final Optional<Execution<KeyState, ScopedCall, StoreReply>> planted;

    private IdleRecords(StoreProbe probe) {
        Trial trial = probe.trial();
        var driver = new StoreDriver(trial);
        scope = new Scope(probe.id(trial.subject().uniqueName()));
        planter = driver.store(Via.FIRST);
        losses = driver.instances().losses();
        var execution = new Execution<>(trial, new StoreKind(trial, () -> driver));
        // What a store gets wrong straight away is for other rules.
        planted = Optional.of(execution)
                .filter(own -> trial.claims().has(Capability.PRIVATE_STORAGE)
                        && own.unlessRefuted(() -> write(probe.on(own, trial.useForGood(scope)))));
    }

    private static void write(StoreProbe probe) {
        for (String retention : List.of("reusable", "one_off", "ephemeral")) {
            var records = new Records(probe, probe.id(retention)).write(SessionChange.field("retention", retention));
            if (probe.has(Port.ARTIFACTS)) {
                // Compaction may take what is empty for what is deleted, and a snapshot may sort them.
                var artifacts = new ArtifactProbe(probe, records.sessionId());
                artifacts.put("empty", new byte[0]);
                artifacts.put("between");
            }
            if (probe.has(Port.EVENTS) && retention.equals("one_off")) {
                new LogProbe(probe, records.sessionId(), records.runId()).appendAndClose(1);
            }
        }
        new Records(probe, probe.id("deleted")).write().remove();
        probe.checkEverything();
    }

    static IdleRecords plant(StoreProbe probe) {
        return probe.trial().subject().shared(IdleRecords.class, IdleRecords.class, () -> new IdleRecords(probe));
    }

    /** Breaks the rule unless the records are as they were written, also after a restart. */
    public static void check(StoreProbe probe) {
        IdleRecords idle = plant(probe);
        Trial trial = probe.trial();
        var driver = new StoreDriver(trial);
        boolean durable = trial.claims().has(Capability.DURABLE);
        boolean promised = durable
                ? driver.instances().losses() == idle.losses
                : driver.store(Via.FIRST).equals(idle.planter);
        idle.planted.filter(execution -> promised).ifPresent(execution -> {
            StoreProbe later =
                    probe.on(probe.explorer().follow(execution.fork(trial, driver)), trial.adopt(idle.scope));
            later.execution()
                    .note(Show.duration(Duration.ofNanos(System.nanoTime() - idle.plantedAt))
                            + " of other rules, in other scopes");
            later.checkEverything();
            if (durable) {
                later.restart();
                later.checkEverything();
            }
            new Records(later, later.id("deleted")).write();
        });
    }

    @Override
    public void close() {}
}
