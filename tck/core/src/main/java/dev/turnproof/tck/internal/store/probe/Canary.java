package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.model.Mismatch;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Records that are written before the first rule and left alone until the last. They show what no single rule lasts
 * long enough to see: expiry, eviction, and harm from compaction. Only storage that is thrown away afterwards gets them.
 */
public final class Canary implements Subject.Resource {
    private final Scope scope;
    private final Store planter;
    private final int losses;
    private final long plantedAt = System.nanoTime();
    private final Map<Call, Reply> firstAnswers = new LinkedHashMap<>();
    private final Session deleted;
    private long deletedAt;

    private Canary(Probe probe) {
        Caller caller = probe.player().caller();
        scope = new Scope(probe.id(probe.trial().subject().uniqueName()));
        planter = caller.store(Via.FIRST);
        losses = caller.instances().losses();
        deleted = new Samples().session(probe.id("deleted"));
        if (!probe.trial().claims().has(Capability.PRIVATE_STORAGE)) {
            return;
        }
        for (String retention : List.of("reusable", "one_off", "ephemeral")) {
            var records = new Records(probe.withOwnSamples(), probe.id(retention));
            records.writes(Change.field("retention", retention)).forEach(write -> caller.send(planter, scope, write));
            if (probe.has(Port.ARTIFACTS)) {
                // Compaction may take what is empty for what is deleted.
                caller.send(
                        planter,
                        scope,
                        new ArtifactCall.Put(
                                records.sessionId(), new Samples().artifact(probe.id("empty"), new byte[0])));
                // A snapshot may sort them.
                caller.send(
                        planter,
                        scope,
                        new ArtifactCall.Put(records.sessionId(), new Samples().artifact(probe.id("between"))));
            }
            if (probe.has(Port.EVENTS) && retention.equals("one_off")) {
                caller.send(
                        planter,
                        scope,
                        new EventCall.Append(records.sessionId(), records.runId(), new Samples().batch(3, 1, true)));
            }
            records.reads().forEach(read -> firstAnswers.put(read, caller.send(planter, scope, read)));
        }
        if (probe.has(Port.SESSIONS)) {
            if (caller.send(planter, scope, new SessionCall.Create(deleted)) instanceof Reply.Revision created
                    && caller.send(planter, scope, new SessionCall.Delete(deleted.id(), created.revision()))
                            .equals(Reply.DONE)) {
                deletedAt = created.revision();
            }
            if (probe.limits().listLag().isZero()) {
                var list = new SessionCall.Listing(CatalogQuery.first(10));
                firstAnswers.put(list, caller.send(planter, scope, list));
            }
        }
    }

    static Canary plant(Probe probe) {
        return probe.trial().subject().shared(Canary.class, Canary.class, () -> new Canary(probe));
    }

    /** Breaks the rule unless the records read as they did at first, also after a restart. */
    public static void check(Probe probe) {
        Canary canary = plant(probe);
        Caller caller = probe.player().caller();
        boolean durable = probe.trial().claims().has(Capability.DURABLE);
        boolean promised = durable
                ? caller.instances().losses() == canary.losses
                : caller.store(Via.FIRST).equals(canary.planter);
        if (promised) {
            canary.compareAll(caller);
            if (durable) {
                probe.restart();
                canary.compareAll(caller);
            }
            canary.createDeletedAgain(caller);
        }
    }

    private void compareAll(Caller caller) {
        firstAnswers.forEach((read, first) -> {
            Reply now = caller.send(caller.store(Via.FIRST), scope, read);
            if (!now.equals(first) && !(first instanceof Reply.Failed)) {
                throw violation(
                        new Step("", read.describe(), first.describe()), read, now, Mismatch.between(first, now));
            }
        });
    }

    private void createDeletedAgain(Caller caller) {
        if (deletedAt == 0) {
            return;
        }
        var create = new SessionCall.Create(deleted);
        Reply now = caller.send(caller.store(Via.FIRST), scope, create);
        if (!(now instanceof Reply.Revision created && created.revision() > deletedAt)) {
            var delete =
                    new Step("", new SessionCall.Delete(deleted.id(), deletedAt).describe(), Reply.DONE.describe());
            throw violation(delete, create, now, new Mismatch("a revision above " + deletedAt, ""));
        }
        deletedAt = 0;
    }

    private Violation violation(Step atFirst, Call call, Reply now, Mismatch mismatch) {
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
