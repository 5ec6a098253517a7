package dev.turnproof.tck.internal.store.powerloss.disk;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Every change to a disk, with the step that made it and the step that synced it. A step is one system call. */
final class Journal {
    private static final int NEVER = Integer.MAX_VALUE;

    private static final class Entry {
        final Change change;
        final int made;
        int synced;

        Entry(Change change, int made, int synced) {
            this.change = change;
            this.made = made;
            this.synced = synced;
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final List<Entry> unsynced = new ArrayList<>();
    private final List<String> steps = new ArrayList<>();

    int steps() {
        return steps.size();
    }

    /** @param step counted from 1 */
    String describe(int step) {
        return steps.get(step - 1);
    }

    void beginStep(String words) {
        steps.add(words);
    }

    void add(Change change) {
        var entry = new Entry(change, steps(), NEVER);
        entries.add(entry);
        unsynced.add(entry);
    }

    void sync(Predicate<Change> covered) {
        for (Entry entry : unsynced) {
            if (covered.test(entry.change)) {
                entry.synced = steps();
            }
        }
        unsynced.removeIf(entry -> entry.synced != NEVER);
    }

    List<Change> unsyncedAt(int step) {
        return entries.stream()
                .filter(entry -> entry.made <= step && entry.synced > step)
                .map(entry -> entry.change)
                .toList();
    }

    /** The changes that are on the disk if the power fails after that many steps. */
    BitSet surviving(int step, Predicate<Change> survivesUnsynced) {
        var kept = new BitSet();
        for (int i = 0; i < entries.size() && entries.get(i).made <= step; i++) {
            Entry entry = entries.get(i);
            if (entry.synced <= step || survivesUnsynced.test(entry.change)) {
                kept.set(i);
            }
        }
        return kept;
    }

    /** Starts another disk from the kept changes. Those not synced by that step stay unsynced. */
    Journal replay(BitSet kept, int syncedByStep, Nodes nodes) {
        var next = new Journal();
        kept.stream().mapToObj(entries::get).forEach(entry -> {
            entry.change.applyTo(nodes);
            var copy = new Entry(entry.change, 0, entry.synced <= syncedByStep ? 0 : NEVER);
            next.entries.add(copy);
            if (copy.synced == NEVER) {
                next.unsynced.add(copy);
            }
        });
        return next;
    }
}
