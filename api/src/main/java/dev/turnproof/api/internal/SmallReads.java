package dev.turnproof.api.internal;

import dev.turnproof.api.event.EventPage;
import java.util.Optional;

/** An event log with a read that never brings much into memory, so any number of callers may make it at once. */
public interface SmallReads {
    /** The page that {@code read} would give, or nothing if that page may be large. */
    Optional<EventPage> tryRead(String sessionId, String runId, long afterSeq, int limit);
}
