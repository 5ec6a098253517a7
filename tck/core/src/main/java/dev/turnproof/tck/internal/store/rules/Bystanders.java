package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.archived;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import java.util.List;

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

    /** Call it after a restart. A store that compacts as it opens shows what that lost only after another. */
    void check() {
        List.of(open, closed, removed).forEach(Records::check);
        Sizes.restartIfDurable(open.probe());
        open.check().change();
        closed.check().change();
        removed.check().write();
    }
}
