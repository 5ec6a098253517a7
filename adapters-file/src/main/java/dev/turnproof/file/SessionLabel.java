package dev.turnproof.file;

import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.file.internal.disk.Frame;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The label of a session's frame. The last one in a file says all but what the lists hold.
 *
 * @param itemBytes the size of the list items in this frame and all before it
 * @param head as JSON
 */
record SessionLabel(long revision, long itemBytes, ByteBuffer head) {
    static SessionLabel of(Frame frame) {
        ByteBuffer label = frame.label();
        return new SessionLabel(label.getLong(), label.getLong(), label);
    }

    byte[] encode() {
        return ByteBuffer.allocate(2 * Long.BYTES + head.remaining())
                .putLong(revision)
                .putLong(itemBytes)
                .put(head.duplicate())
                .array();
    }

    /** The size of the session, were it written afresh. */
    long liveBytes() {
        return itemBytes + head.remaining();
    }

    boolean holdsAny(List<String> texts) {
        return texts.stream().anyMatch(headText()::contains);
    }

    StoredSession decode() {
        return new StoredSession(Session.decode(headText()), revision);
    }

    private String headText() {
        return new String(head.array(), head.arrayOffset() + head.position(), head.remaining(), StandardCharsets.UTF_8);
    }
}
