package dev.turnproof.file;

import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.file.internal.disk.Frame;
import dev.turnproof.file.internal.disk.RecordLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The lists of a session as {@link Items}. The body of a session's frame is, for each list, a length and a run. */
final class SessionLists {
    /** The order on disk, whatever becomes of the enum. */
    private static final List<SessionList> STORED =
            List.of(SessionList.HISTORY, SessionList.MESSAGES, SessionList.TURNS);

    private final List<List<ByteBuffer>> runs = new ArrayList<>();

    private SessionLists() {
        STORED.forEach(list -> runs.add(new ArrayList<>()));
    }

    static SessionLists of(Session session) {
        var lists = new SessionLists();
        for (int i = 0; i < STORED.size(); i++) {
            lists.runs.get(i).add(Items.encode(session.items(STORED.get(i))));
        }
        return lists;
    }

    static SessionLists read(RecordLog log) throws IOException {
        var lists = new SessionLists();
        for (Frame frame = log.first(); frame != null; frame = log.after(frame)) {
            lists.add(log.body(frame));
        }
        return lists;
    }

    void add(byte[] body) {
        var rest = ByteBuffer.wrap(body);
        for (List<ByteBuffer> list : runs) {
            int length = rest.getInt();
            if (length > 0) {
                list.add(rest.slice(rest.position(), length));
                rest.position(rest.position() + length);
            }
        }
    }

    long itemBytes() {
        return runs.stream().mapToLong(Items::length).sum();
    }

    byte[] toBody() {
        var body = ByteBuffer.allocate(Math.toIntExact(itemBytes() + (long) Integer.BYTES * runs.size()));
        for (List<ByteBuffer> list : runs) {
            Items.putAll(body.putInt((int) Items.length(list)), list);
        }
        return body.array();
    }

    Session putInto(Session head) {
        Session session = head;
        for (int i = 0; i < STORED.size(); i++) {
            session = session.withItems(STORED.get(i), Items.decode(runs.get(i)));
        }
        return session;
    }
}
