package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.framework.ObjectIds;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Fills transcripts whose keys are nearly the same, and checks that each keeps to itself. */
public final class NearKeys {
    private final Trial trial;
    private final TranscriptProbe probe;
    private int accepted;
    private int tried;

    public NearKeys(Trial trial) {
        this.trial = trial;
        this.probe = new TranscriptProbe(trial);
    }

    public void idsAreApart(NearIds... groups) {
        boolean ours =
                trial.claims().has(Capability.PRIVATE_STORAGE) || probe.traits().scopeGuardsAccess();
        for (NearIds group : groups) {
            // Letter case has a rule of its own, which one defect should not fail beside all the others.
            var folded = new HashSet<String>();
            areApart(SampleEntries.join(group.around(base()), ours ? group.whole() : List.of()).stream()
                    .filter(id -> group == NearIds.CASE || folded.add(id.toLowerCase(Locale.ROOT)))
                    .map(probe.newKey()::withId)
                    .toList());
        }
    }

    public void objectIdsAreApart() {
        probe.requireThat(trial.subject().fixture() instanceof ObjectIds.Offered, "an id that is no text");
        ObjectIds.around(base())
                .forEach(
                        ids -> areApart(ids.stream().map(probe.newKey()::withId).toList()));
    }

    public void longIdsAreApart() {
        for (int bytes : List.of(36, 64, trial.claims().limits().idBytes())) {
            areApart(NearIds.longest(base(), bytes).stream()
                    .map(probe.newKey()::withId)
                    .toList());
        }
    }

    public void scopesAreApart(NearIds... groups) {
        int parts = scopeParts();
        for (NearIds group : groups) {
            for (int i = 0; i < parts; i++) {
                int part = i;
                Key key = probe.newKey();
                areApart(group.around(base()).stream()
                        .map(value -> key.withScope(part, value))
                        // Where ids are global, two owners cannot have the same one.
                        .map(near -> probe.traits().scopeGuardsAccess() ? near : near.withId(probe.newName()))
                        .toList());
            }
        }
    }

    /** Moves a piece of text from the end of one part of the key to the start of the next. */
    public void partsAreNotJoined() {
        int parts = scopeParts();
        probe.requireThat(probe.traits().scopeGuardsAccess(), "the same id in two scopes");
        for (String separator : NearIds.SEPARATORS) {
            for (int part = 0; part < parts; part++) {
                Key key = probe.newKey();
                String left = base();
                String right = base();
                areApart(List.of(
                        split(key, part, left + separator + "y", right),
                        split(key, part, left, "y" + separator + right)));
            }
        }
    }

    private static Key split(Key key, int part, String left, String right) {
        Key started = key.withScope(part, left);
        return part + 1 < key.scope().size() ? started.withScope(part + 1, right) : started.withId(right);
    }

    private int scopeParts() {
        probe.requireThat(!probe.traits().scopeParts().isEmpty(), "a scope");
        if (!probe.traits().scopeGuardsAccess()) {
            probe.require(Ability.LIST);
        }
        return probe.traits().scopeParts().size();
    }

    private String base() {
        return trial.subject().uniqueName();
    }

    /** A store may refuse a key, but then has nothing under it. */
    private void areApart(List<Key> keys) {
        probe.afresh(store -> {
            List<Key> all = keys.stream().distinct().toList();
            List<Key> held = all.stream()
                    .filter(key -> store.write(
                            store.ways().get(0), key, store.samples().next(1), Demand.REFUSABLE))
                    .toList();
            tried += all.size();
            accepted += held.size();
            if (all.stream().anyMatch(key -> key.toString().contains(".."))) {
                nothingIsOutside();
            }
            store.readBack();
            if (store.has(Ability.LIST) && held.size() == all.size()) {
                held.stream()
                        .map(key -> TranscriptCall.of(Action.LIST, key))
                        .distinct()
                        .forEach(store::send);
            }
            for (Key key : held) {
                // Shows whether an earlier delete reached too far.
                store.load(key);
                store.delete(key);
            }
        });
        trial.tried(accepted + " of " + Show.count(tried, "key") + " accepted");
    }

    /** The storage directory lies some levels below the folder that is searched. */
    private void nothingIsOutside() {
        Path storage = trial.subject().storage().directory();
        Path top = trial.subject().workspace().surroundings();
        for (Path inner = storage;
                inner != null && inner.startsWith(top) && !inner.equals(top);
                inner = inner.getParent()) {
            for (String name :
                    Objects.requireNonNull(inner.toFile().getParentFile().list())) {
                Path stray = inner.resolveSibling(name);
                if (!stray.equals(inner)) {
                    throw new Violation("The store wrote outside its directory: "
                            + Show.text(storage.relativize(stray).toString()));
                }
            }
        }
    }
}
