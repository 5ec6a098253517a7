package dev.turnproof.file;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionSummary;
import java.nio.ByteBuffer;

/** A session to write, encoded before the lock is taken. */
record SessionDraft(SessionSummary summary, ByteBuffer head, long itemBytes, SessionLists lists) {

    /** A session is read into one array, so appends must stop well before it no longer fits. */
    private static final long LARGEST_SESSION = 1L << 30;

    static SessionDraft of(Session session) {
        var lists = SessionLists.of(session);
        return new SessionDraft(
                session.summary(), ByteBuffer.wrap(session.head().json().toBytes()), lists.itemBytes(), lists);
    }

    SessionLabel label(long revision, long earlierItemBytes) {
        var label = new SessionLabel(revision, earlierItemBytes + itemBytes, head);
        Limits.requireSize("session", label.liveBytes(), LARGEST_SESSION);
        return label;
    }
}
