package dev.turnproof.api.event;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.RunClosedException;
import dev.turnproof.api.error.SequenceConflictException;
import dev.turnproof.api.id.Limits;
import java.util.List;

/**
 * Events with consecutive numbers, stored together or not at all. None is larger than 16 MiB, so a store need not check.
 *
 * @param close whether the same step closes the log for good
 */
public record EventBatch(List<StoredEvent> events, boolean close) {
    public EventBatch {
        events = List.copyOf(events);
        if (events.isEmpty()) {
            throw new RejectedException("a batch needs at least one event");
        }
        long expected = events.get(0).seq();
        for (StoredEvent event : events) {
            Limits.requireSize("event", event.json().encodedSize(), Limits.RECORD_BYTES);
            if (event.seq() != expected++) {
                throw new RejectedException("a batch's numbers must be consecutive, and " + event.seq() + " is not");
            }
        }
    }

    public long firstSeq() {
        return events.get(0).seq();
    }

    public long lastSeq() {
        return events.get(events.size() - 1).seq();
    }

    /** Throws the refusal that the contract gives this batch on a log in that state, if any. */
    public void requireFollows(String runId, long lastSeq, boolean closed) {
        if (closed) {
            throw new RunClosedException(runId);
        }
        if (firstSeq() != lastSeq + 1) {
            throw new SequenceConflictException(runId, lastSeq);
        }
    }
}
