package dev.turnproof.engine.internal.log;

import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.Watchers;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.internal.config.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The latest committed entries of the runs that this engine executes, so that their followers need not read the store. */
public final class LiveLogs {
    private static final int KEPT = 16;

    private final Map<LogRef, List<Entry>> latest = new ConcurrentHashMap<>();
    private final Watchers<LogRef> followers = new Watchers<>();

    /** From now on the caller answers for noticing what other engines do to this log, until it calls {@link #drop}. */
    public void hold(LogRef log, List<Entry> opening) {
        latest.put(log, opening);
    }

    public void drop(LogRef log) {
        latest.remove(log);
        followers.wake(log);
    }

    public boolean holds(LogRef log) {
        return latest.containsKey(log);
    }

    /** All that follows the number, if it is held here. */
    public Optional<LogPage> after(LogRef log, long afterSeq) {
        List<Entry> held = latest.get(log);
        long skip = held == null ? -1 : afterSeq + 1 - held.get(0).event().seq();
        if (held == null || skip < 0 || skip > held.size()) {
            return Optional.empty();
        }
        RunEvent last = held.get(held.size() - 1).event();
        return Optional.of(new LogPage(held.subList((int) skip, held.size()), last.seq(), last.terminal()));
    }

    /** Wakes after each append by this engine, and when the log is dropped. */
    public EventLog.Watch watch(LogRef log, Runnable wake) {
        return followers.add(log, wake);
    }

    void committed(LogRef log, List<Entry> entries) {
        latest.computeIfPresent(log, (unused, held) -> {
            long heldEnd = held.get(held.size() - 1).event().seq();
            long first = entries.get(0).event().seq();
            // A worker and a cancel on this engine can report their batches out of order.
            if (first != heldEnd + 1) {
                return first > heldEnd ? entries : held;
            }
            return Lists.join(held.subList(Math.max(0, held.size() - KEPT), held.size()), entries);
        });
        followers.wake(log);
    }
}
