package dev.turnproof.engine.internal.session;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The sessions used most recently, within a budget of bytes. An entry is good only at its own revision. */
final class SnapshotCache {
    private static final int HEAD_BYTES = 4096;

    private record Weighed(Snapshot snapshot, long bytes) {}

    private final Map<SessionRef, Weighed> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long budget;
    private long used;

    SnapshotCache(long budget) {
        this.budget = budget;
    }

    synchronized Optional<Snapshot> latest(SessionRef ref) {
        return Optional.ofNullable(entries.get(ref)).map(Weighed::snapshot);
    }

    Optional<Snapshot> at(SessionRef ref, long revision) {
        return latest(ref).filter(snapshot -> snapshot.head().revision() == revision);
    }

    void put(Snapshot snapshot) {
        Head head = snapshot.head();
        String prompt = head.lastPrompt();
        long prompts = head.queue().stream()
                        .mapToLong(ticket -> ticket.prompt().length())
                        .sum()
                + (prompt == null ? 0 : prompt.length());
        put(new Weighed(
                snapshot,
                HEAD_BYTES + Character.BYTES * prompts + snapshot.lists().bytes()));
    }

    synchronized void remove(SessionRef ref) {
        Weighed removed = entries.remove(ref);
        used -= removed == null ? 0 : removed.bytes();
    }

    private synchronized void put(Weighed entry) {
        Head head = entry.snapshot().head();
        if (latest(head.ref())
                .filter(held -> held.head().revision() > head.revision())
                .isPresent()) {
            return;
        }
        remove(head.ref());
        if (entry.bytes() > budget) {
            return;
        }
        entries.put(head.ref(), entry);
        used += entry.bytes();
        for (var eldest = entries.values().iterator(); used > budget; eldest.remove()) {
            used -= eldest.next().bytes();
        }
    }
}
