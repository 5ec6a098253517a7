package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.kind.StoreDriver;
import dev.turnproof.tck.internal.store.spec.Mismatches;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Records that are written before the first rule and left alone until the last. They show what no single rule lasts
 * long enough to see: expiry, eviction, and harm from compaction. Only storage that is thrown away afterwards gets them.
 */
public final class IdleRecords implements Subject.Resource {
    private final Scope scope;
    private final Store planter;
    private final int losses;
    private final long plantedAt = System.nanoTime();
    private final Map<StoreCall, StoreReply> firstAnswers = new LinkedHashMap<>();
    private final Session deleted;
    private long deletedAt;

    private IdleRecords(StoreProbe probe) {
        var driver = new StoreDriver(probe.trial());
        scope = new Scope(probe.id(probe.trial().subject().uniqueName()));
        planter = driver.store(Via.FIRST);
        losses = driver.instances().losses();
        deleted = new Samples().session(probe.id("deleted"));
        if (!probe.trial().claims().has(Capability.PRIVATE_STORAGE)) {
            return;
        }
        for (String retention : List.of("reusable", "one_off", "ephemeral")) {
            var records = new Records(probe.withOwnSamples(), probe.id(retention));
            records.writes(SessionChange.field("retention", retention)).forEach(write -> send(probe, write));
            if (probe.has(Port.ARTIFACTS)) {
                // Compaction may take what is empty for what is deleted.
                send(
                        probe,
                        new ArtifactCall.Put(
                                records.sessionId(), new Samples().artifact(probe.id("empty"), new byte[0])));
                // A snapshot may sort them.
                send(probe, new ArtifactCall.Put(records.sessionId(), new Samples().artifact(probe.id("between"))));
            }
            if (probe.has(Port.EVENTS) && retention.equals("one_off")) {
                send(
                        probe,
                        new EventCall.Append(records.sessionId(), records.runId(), new Samples().batch(3, 1, true)));
            }
            records.reads().forEach(read -> firstAnswers.put(read, send(probe, read)));
        }
        if (probe.has(Port.SESSIONS)) {
            if (send(probe, new SessionCall.Create(deleted)) instanceof StoreReply.Revision created
                    && send(probe, new SessionCall.Delete(deleted.id(), created.revision()))
                            .equals(StoreReply.DONE)) {
                deletedAt = created.revision();
            }
            if (probe.limits().listLag().isZero()) {
                var list = new SessionCall.Listing(CatalogQuery.first(10));
                firstAnswers.put(list, send(probe, list));
            }
        }
    }

    static IdleRecords plant(StoreProbe probe) {
        return probe.trial().subject().shared(IdleRecords.class, IdleRecords.class, () -> new IdleRecords(probe));
    }

    /** Breaks the rule unless the records read as they did at first, also after a restart. */
    public static void check(StoreProbe probe) {
        IdleRecords idle = plant(probe);
        var driver = new StoreDriver(probe.trial());
        boolean durable = probe.trial().claims().has(Capability.DURABLE);
        boolean promised = durable
                ? driver.instances().losses() == idle.losses
                : driver.store(Via.FIRST).equals(idle.planter);
        if (promised) {
            idle.compareAll(probe);
            if (durable) {
                probe.restart();
                idle.compareAll(probe);
            }
            idle.createDeletedAgain(probe);
        }
    }

    /** Outside any execution, since these records outlive every rule's. */
    private StoreReply send(StoreProbe probe, StoreCall call) {
        Trial trial = probe.trial();
        Store store = new StoreDriver(trial).store(Via.FIRST);
        if (call.writes()) {
            trial.announce(scope, call.sessionId());
        }
        return trial.watch(call::describe, () -> call.send(store, scope));
    }

    private void compareAll(StoreProbe probe) {
        firstAnswers.forEach((read, first) -> {
            StoreReply now = send(probe, read);
            if (!now.equals(first) && !(first instanceof StoreReply.Failed)) {
                throw violation(
                        new Step("", read.describe(), first.describe()), read, now, Mismatches.between(first, now));
            }
        });
    }

    private void createDeletedAgain(StoreProbe probe) {
        if (deletedAt == 0) {
            return;
        }
        var create = new SessionCall.Create(deleted);
        StoreReply now = send(probe, create);
        if (!(now instanceof StoreReply.Revision created && created.revision() > deletedAt)) {
            var delete = new Step(
                    "", new SessionCall.Delete(deleted.id(), deletedAt).describe(), StoreReply.DONE.describe());
            throw violation(
                    delete,
                    create,
                    now,
                    new Mismatch(MismatchKind.WRONG_REVISION, "a revision above " + deletedAt, ""));
        }
        deletedAt = 0;
    }

    private Violation violation(Step atFirst, StoreCall call, StoreReply now, Mismatch mismatch) {
        String wait = Show.duration(Duration.ofNanos(System.nanoTime() - plantedAt));
        return new Violation(Evidence.of(mismatch.detail())
                .withSteps(List.of(
                        atFirst,
                        new Step("", "(" + wait + " of other rules, in other scopes)", ""),
                        new Step("", call.describe(), now.describe(), mismatch.expected()))));
    }

    @Override
    public void close() {}
}
