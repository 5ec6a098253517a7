package dev.turnproof.engine.internal.settle;

import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.log.LogPage;

/** As much of the active run's log as settling needs. */
enum LogState {
    EMPTY,
    /** It ends in {@code run.interrupted}. */
    PARKED,
    OPEN,
    CLOSED;

    static LogState of(LogPage end) {
        if (end.closed()) {
            return CLOSED;
        }
        if (end.lastSeq() == 0) {
            return EMPTY;
        }
        return end.last() instanceof Payload.RunInterrupted ? PARKED : OPEN;
    }
}
