package dev.turnproof.api.memory;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.event.Watchers;
import dev.turnproof.api.id.Ids;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class MemoryEvents implements EventLog {
    private record Log(List<StoredEvent> events, boolean closed) {}

    private final Map<String, Map<String, Log>> bySession = new HashMap<>();
    private final Watchers<List<String>> watchers = new Watchers<>();

    @Override
    public void append(String sessionId, String runId, EventBatch batch) {

        synchronized (this) {
            Log log = find(Ids.require("session id", sessionId), Ids.require("run id", runId));
            batch.requireFollows(runId, log.events().size(), log.closed());
            log.events().addAll(batch.events());
            bySession
                    .computeIfAbsent(sessionId, unused -> new HashMap<>())
                    .put(runId, new Log(log.events(), batch.close()));
        }
        watchers.wake(List.of(sessionId, runId));
    }

    @Override
    public synchronized EventPage read(String sessionId, String runId, long afterSeq, int limit) {
        EventLog.requireReadable(sessionId, runId, afterSeq, limit);
        Log log = find(sessionId, runId);
        int size = log.events().size();
        int from = (int) Math.min(afterSeq, size);
        return new EventPage(log.events().subList(from, Math.min(size, from + limit)), size, log.closed());
    }

    @Override
    public synchronized void purge(String sessionId) {
        bySession.remove(Ids.require("session id", sessionId));
    }

    @Override
    public Watch watch(String sessionId, String runId, Runnable wake) {
        return watchers.add(List.of(sessionId, runId), wake);
    }

    private Log find(String sessionId, String runId) {
        return bySession.getOrDefault(sessionId, Map.of()).getOrDefault(runId, new Log(new ArrayList<>(), false));
    }
}
