package dev.turnproof.tck.internal.store.probe;

import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import java.util.List;
import java.util.stream.Stream;

/** Puts records side by side under ids that nearly match, and shows that each is read, changed and removed alone. */
public record Neighbours(StoreProbe probe) {
    public Neighbours(Trial trial) {
        this(new StoreProbe(trial));
    }

    public String uniqueName() {
        return probe.trial().subject().uniqueName();
    }

    public void checkScopes(NearIds kind) {
        boolean ours = probe.trial().claims().has(Capability.PRIVATE_STORAGE);
        checkScopes(some(kind.around(uniqueName()), ours ? kind.whole() : List.of()));
    }

    /** A scope is trusted input, so none outside the declared limits is tried. */
    public void checkScopes(List<String> scopes) {
        List<Records> all = scopes.stream()
                .filter(probe.limits()::admitsId)
                .map(scope -> Records.in(probe.in(new Scope(scope))))
                .toList();
        if (all.isEmpty()) {
            throw Undecided.notApplicable("such scopes are outside the declared limits");
        }
        checkApart(all);
    }

    public void checkIds(NearIds kind) {
        checkIds(some(kind.around("id"), kind.whole()));
    }

    /** As ids of sessions, runs, artifacts and workspaces. */
    public void checkIds(List<String> ids) {
        checkApart(ids.stream().map(id -> new Records(probe, id)).toList());
        storeInner(ids);
        probe.checkEverything();
        // A purge that misses a run or an artifact for its id shows in the final read-back.
        Records.in(probe).remove();
    }

    /** Leaves a run, an artifact and a workspace of each id in place. */
    public void storeInner(List<String> ids) {
        String session = probe.id("s");
        Samples samples = probe.samples();
        for (String id : ids) {
            Stream.of(
                            new EventCall.Append(session, id, samples.batch(1, 1, true)),
                            new ArtifactCall.Put(session, samples.artifact(id)),
                            new SessionCall.Create(
                                    SessionChange.apply(samples.session(probe.id(samples.mark())), inWorkspace(id))))
                    .filter(write -> probe.has(write.port()))
                    .forEach(write -> probe.unlessDeclined(() -> probe.play(write)));
        }
        if (probe.has(Port.SESSIONS)) {
            ids.forEach(id ->
                    probe.checkWalk(CatalogQuery.first(Limits.CATALOG_PAGE).withWorkspace(id)));
        }
    }

    /** Each is checked once more just before it goes, which shows a removal that took a later one with it. */
    public void checkApart(List<Records> all) {
        all.forEach(Records::write);
        probe.checkEverything();
        all.forEach(records -> records.change().append());
        all.forEach(records -> records.check().remove());
    }

    private List<String> some(List<String> variants, List<String> whole) {
        int most = probe.trial().effort().pick(2, Integer.MAX_VALUE, Integer.MAX_VALUE);
        return Stream.concat(whole.stream().limit(most), variants.stream().limit(most))
                .toList();
    }
}
