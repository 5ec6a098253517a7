package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Fills transcripts whose keys are nearly the same, and checks that each keeps to itself. */
public final class Neighbours {
    private final Trial trial;
    private final TranscriptProbe probe;
    private int accepted;
    private int tried;

    public Neighbours(Trial trial) {
        this.trial = trial;
        this.probe = new TranscriptProbe(trial);
    }

    public void idsAreApart(NearIds... groups) {
        for (NearIds group : groups) {
            boolean ours = trial.claims().has(Capability.PRIVATE_STORAGE)
                    || probe.traits().scopeGuardsAccess();
            List<String> ids = Samples.join(group.around(base()), ours ? group.whole() : List.of());
            // Letter case has a rule of its own, which one defect should not fail beside all the others.
            var folded = new HashSet<String>();
            areApart(ids.stream()
                    .filter(id -> group == NearIds.CASE || folded.add(id.toLowerCase(Locale.ROOT)))
                    .map(probe.newKey()::withId)
                    .toList());
        }
    }

    public void longIdsAreApart() {
        for (int bytes : List.of(36, 64, trial.claims().limits().idBytes())) {
            areApart(NearIds.longest(trial.subject().uniqueName(), bytes).stream()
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

    private int scopeParts() {
        probe.requireThat(!probe.traits().scopeParts().isEmpty(), "a scope");
        if (!probe.traits().scopeGuardsAccess()) {
            probe.require(Ability.LIST);
        }
        return probe.traits().scopeParts().size();
    }

    private String base() {
        return probe.shared().wording().aliases().add(trial.subject().uniqueName());
    }

    private void areApart(List<Key> keys) {
        List<Key> all = keys.stream().distinct().toList();
        // Keys that collide can leave entries in a list, so pairs are judged by the list only if their messages are
        // apart.
        var apart = new AtomicBoolean();
        probe.narrow(all, 2, some -> {
            Map<Key, List<Entry>> held = fill(some);
            apart.compareAndSet(false, some.equals(all));
            if (apart.get() && held.size() == some.size()) {
                areListed(some);
            }
            held.forEach((key, entries) -> {
                // Shows whether an earlier delete reached too far.
                probe.expect(key, entries);
                probe.delete(key);
            });
        });
        trial.tried(accepted + " of " + Show.count(tried, "key") + " accepted");
    }

    /** A store may refuse a key, but then has nothing under it. */
    private Map<Key, List<Entry>> fill(List<Key> keys) {
        var held = new LinkedHashMap<Key, List<Entry>>();
        var refused = new ArrayList<Key>();
        for (Key key : keys) {
            List<Entry> entries = probe.samples().next(1);
            if (probe.tryStart(key, entries)) {
                held.put(key, entries);
            } else {
                refused.add(key);
            }
        }
        if (keys.stream().anyMatch(key -> key.toString().contains(".."))) {
            nothingIsOutside();
        }
        tried += keys.size();
        accepted += held.size();
        refused.forEach(key -> probe.expectNothing(Call.of(Action.LOAD, key)));
        held.forEach(probe::expect);
        return held;
    }

    private void areListed(List<Key> keys) {
        if (probe.has(Ability.LIST)) {
            keys.stream()
                    .collect(Collectors.groupingBy(Key::scope, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(inScope -> probe.expectListed(inScope.get(0), inScope));
        }
    }
}
