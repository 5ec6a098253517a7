package dev.turnproof.api.internal;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.session.Session;
import java.util.OptionalLong;

/** A session port that can put one of its appends and an append to a log into the same commit. */
public interface JointAppends {
    /** Whether that very port is one whose logs {@link #tryAppend} writes. A wrapper around it is not. */
    boolean sharesCommitsWith(EventLog events);

    /**
     * Stores both and returns the session's new revision, or stores neither. It declines only for a reason that lasts:
     * either port would refuse, or the writes are too large.
     *
     * @param logKey what the log is filed under, which must not be purged while the session has the expected revision
     */
    OptionalLong tryAppend(Session addition, long expectedRevision, String logKey, String runId, EventBatch batch);
}
