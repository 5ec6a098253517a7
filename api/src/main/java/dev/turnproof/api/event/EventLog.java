package dev.turnproof.api.event;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.RunClosedException;
import dev.turnproof.api.error.SequenceConflictException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;

/**
 * The event logs of one scope, each named by session and run. A log needs no session record. Calls block, are
 * thread-safe and atomic, and a refused one changes nothing.
 */
public interface EventLog {
    /**
     * Adds the batch to an open log whose last number is one below the batch's first. A new log's last number is 0.
     *
     * @throws RunClosedException if the log is closed, whatever the numbers
     * @throws SequenceConflictException if it ends at another number
     */
    void append(String sessionId, String runId, EventBatch batch);

    /** The first {@code limit} (1 to 1,000) events above {@code afterSeq}, and fewer only if there are no more. */
    EventPage read(String sessionId, String runId, long afterSeq, int limit);

    /** Removes every log of the session, closed marks included. Purging nothing succeeds. */
    void purge(String sessionId);

    /**
     * Asks for {@code wake} to be called when the log may have grown. It is only a hint, which may be lost or come for
     * nothing, so readers still poll. {@code wake} must not block.
     */
    default Watch watch(String sessionId, String runId, Runnable wake) {
        return () -> {};
    }

    /** Refuses the arguments of a {@link #read} that are outside the contract. */
    static void requireReadable(String sessionId, String runId, long afterSeq, int limit) {
        Ids.require("session id", sessionId);
        Ids.require("run id", runId);
        Limits.requirePage(limit, Limits.EVENT_PAGE);
        if (afterSeq < 0) {
            throw new RejectedException("afterSeq must be 0 or more, not " + afterSeq);
        }
    }

    /** Close it to stop the wake-ups. */
    interface Watch extends AutoCloseable {
        @Override
        void close();
    }
}
