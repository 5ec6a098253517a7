package dev.turnproof.benchmarks.goal;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.store.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Notes the moment at which a store acknowledges each event. */
final class CommitTimes {
    private record Identity(String runId, long seq) {}

    private final Map<Identity, Long> times = new ConcurrentHashMap<>(1 << 19);

    long of(RunEvent event) {
        return requireNonNull(times.get(new Identity(event.runId(), event.seq())));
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
                batch.events().forEach(event -> times.put(new Identity(runId, event.seq()), now));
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
