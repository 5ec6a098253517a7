package dev.turnproof.benchmarks.goal;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.store.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;

/** Notes the moment at which a store acknowledges each event. */
final class CommitTimes {
    private static final int MOST_EVENTS_OF_A_RUN = 512;

    // An object for each event would lengthen the collector's pauses, which count against the server.
    private final Map<String, AtomicLongArray> times = new ConcurrentHashMap<>();

    long of(RunEvent event) {
        return requireNonNull(times.get(event.runId())).get((int) event.seq());
    }

    Store around(Store store) {
        return Store.builder()
                .sessions(store::sessions)
                .artifacts(store::artifacts)
                .events(scope -> around(store.events(scope)))
                .build();
    }

    private EventLog around(EventLog log) {
        return new EventLog() {
            @Override
            public void append(String sessionId, String runId, EventBatch batch) {
                log.append(sessionId, runId, batch);
                long now = System.nanoTime();
                AtomicLongArray ofRun =
                        times.computeIfAbsent(runId, unused -> new AtomicLongArray(MOST_EVENTS_OF_A_RUN));
                batch.events().forEach(event -> ofRun.set((int) event.seq(), now));
            }

            @Override
            public EventPage read(String sessionId, String runId, long afterSeq, int limit) {
                return log.read(sessionId, runId, afterSeq, limit);
            }

            @Override
            public void purge(String sessionId) {
                log.purge(sessionId);
            }

            @Override
            public Watch watch(String sessionId, String runId, Runnable wake) {
                return log.watch(sessionId, runId, wake);
            }
        };
    }
}
