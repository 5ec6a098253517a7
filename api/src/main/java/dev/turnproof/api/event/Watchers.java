package dev.turnproof.api.event;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the callbacks of {@link EventLog#watch} for a store.
 *
 * @param <K> how the store names a log
 */
public final class Watchers<K> {
    private final ConcurrentHashMap<K, List<Runnable>> byLog = new ConcurrentHashMap<>();

    public EventLog.Watch add(K log, Runnable wake) {
        byLog.compute(log, (key, present) -> {
            var all = new ArrayList<>(present == null ? List.of() : present);
            all.add(wake);
            return all;
        });
        return () -> byLog.computeIfPresent(log, (key, present) -> {
            var rest = new ArrayList<>(present);
            rest.remove(wake);
            return rest.isEmpty() ? null : rest;
        });
    }

    public void wake(K log) {
        byLog.getOrDefault(log, List.of()).forEach(Runnable::run);
    }

    /** For when signals may have been lost, as after a reconnect. */
    public void wakeAll() {
        byLog.values().forEach(callbacks -> callbacks.forEach(Runnable::run));
    }
}
