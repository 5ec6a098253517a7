package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.archived;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import java.util.List;
import java.util.stream.Stream;

/** Records in every state, beside so many writes in their scope that a store may compact it. */
record Bystanders(Records open, Records closed, Records removed) {
    static Bystanders in(StoreProbe probe) {
        var open = new Records(probe, probe.id("open")).write(pinned(), archived(), inWorkspace(probe.id("w")));
        if (probe.has(Port.ARTIFACTS)) {
            List.of("c", "b").forEach(new ArtifactProbe(probe, open.sessionId())::put);
        }
        return new Bystanders(
                open,
                new Records(probe, probe.id("closed")).write().change(),
                new Records(probe, probe.id("removed")).write().change().remove());
    }

    /** An instance that was open all along must follow a compaction by another, in its reads and its writes. */
    void visitFromAnotherInstance() {
        if (open.probe().trial().claims().has(Capability.SHARED)) {
            StoreProbe other = open.probe().via(Via.SECOND);
            Stream.of(open, closed, removed, Records.in(other))
                    .forEach(records -> new Records(other, records.sessionId()).check());
            new Records(other, other.id(other.samples().mark())).write();
        }
    }

    /** Call it after a restart. A store that compacts as it opens shows what that lost only after another. */
    void check() {
        List.of(open, closed, removed).forEach(Records::check);
        Sizes.restartIfDurable(open.probe());
        open.check().change();
        closed.check().change();
        removed.check().write();
    }
}
