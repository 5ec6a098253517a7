package dev.turnproof.jdbc;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import java.util.List;

/** A batch with its events encoded, which the caller's thread does before any lock is taken. */
record EventAppend(SessionKey key, String runId, EventBatch batch, List<byte[]> events) {
    static EventAppend of(SessionKey key, String runId, EventBatch batch) {
        return new EventAppend(
                key,
                runId,
                batch,
                batch.events().stream().map(StoredEvent::toBytes).toList());
    }

    long bytes() {
        return events.stream().mapToLong(event -> event.length).sum();
    }
}
