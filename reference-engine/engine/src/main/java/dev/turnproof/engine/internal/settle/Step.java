package dev.turnproof.engine.internal.settle;

import dev.turnproof.api.conversation.Lease;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.Ticket;
import java.time.Instant;
import java.util.function.Supplier;

/** What a session needs next. The last four are states of rest. */
public enum Step {
    PURGE,
    ACTIVATE,
    RECORD,
    EXPIRE_LEASE,
    CLOSE,
    IDLE,
    RUNNING,
    READY,
    WAITING;

    boolean atRest() {
        return compareTo(IDLE) >= 0;
    }

    /** The whole of recovery, as a pure function. The log is asked for only when it matters. */
    static Step next(Head head, Supplier<LogState> activeLog, Instant now) {
        if (!head.retiredKeys().isEmpty()) {
            return PURGE;
        }
        Ticket active = head.active();
        if (active == null) {
            return head.queue().isEmpty() ? IDLE : ACTIVATE;
        }
        LogState log = activeLog.get();
        if (log == LogState.CLOSED) {
            return RECORD;
        }
        Lease lease = head.lease();
        if (lease != null) {
            return lease.liveAt(now) ? RUNNING : EXPIRE_LEASE;
        }
        if (log == LogState.OPEN || active.cancelReason() != null) {
            return CLOSE;
        }
        return log == LogState.EMPTY ? READY : WAITING;
    }
}
