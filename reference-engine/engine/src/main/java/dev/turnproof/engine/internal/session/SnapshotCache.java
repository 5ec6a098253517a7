package dev.turnproof.engine.internal.session;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The sessions used most recently, within a budget of bytes, and beyond it those that a turn is using. An entry is good
 * only at its own revision.
 */
final class SnapshotCache {

    private record Weighed(Snapshot snapshot, long bytes) {}

    private static final class Held {
        int holders;

        @Nullable
        Snapshot snapshot;
    }

    private final Map<SessionRef, Weighed> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<SessionRef, Held> held = new HashMap<>();
    private final long budget;
    private long used;

    SnapshotCache(long budget) {
        this.budget = budget;
    }

    synchronized Optional<Snapshot> latest(SessionRef ref) {
        return Optional.ofNullable(entries.get(ref))
                .map(Weighed::snapshot)
                .or(() -> Optional.ofNullable(held.get(ref)).map(entry -> entry.snapshot));
    }

    /** Keeps the session's latest snapshot, whatever its size, until {@link #release}. */
    synchronized void hold(SessionRef ref) {
        Snapshot known = latest(ref).orElse(null);
        Held entry = held.computeIfAbsent(ref, unused -> new Held());
        entry.holders++;
        entry.snapshot = known;
    }

    synchronized void release(SessionRef ref) {
        held.computeIfPresent(ref, (unused, entry) -> --entry.holders == 0 ? null : entry);
    }

    Optional<Snapshot> at(SessionRef ref, long revision) {
        return latest(ref).filter(snapshot -> snapshot.head().revision() == revision);
    }

    void put(Snapshot snapshot) {
        put(new Weighed(snapshot, snapshot.bytes()));
    }

    synchronized void remove(SessionRef ref) {
        Weighed removed = entries.remove(ref);
        used -= removed == null ? 0 : removed.bytes();
        offerToHolders(ref, null);
    }

    private synchronized void put(Weighed entry) {
        Head head = entry.snapshot().head();
        if (latest(head.ref())
                .filter(known -> known.head().revision() > head.revision())
                .isPresent()) {
            return;
        }
        remove(head.ref());
        offerToHolders(head.ref(), entry.snapshot());
        if (entry.bytes() > budget) {
            return;
        }
        entries.put(head.ref(), entry);
        used += entry.bytes();
        for (var eldest = entries.values().iterator(); used > budget; eldest.remove()) {
            used -= eldest.next().bytes();
        }
    }

    private void offerToHolders(SessionRef ref, @Nullable Snapshot snapshot) {
        Held entry = held.get(ref);
        if (entry != null) {
            entry.snapshot = snapshot;
        }
    }
}
