package dev.turnproof.file;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.event.Watchers;
import dev.turnproof.api.id.Scope;
import dev.turnproof.file.internal.Layout;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.RecordLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One directory for each session, one file for each run, and one frame for each batch. */
final class FileEvents implements EventLog {
    private record EncodedPage(List<ByteBuffer> events, long lastSeq, boolean closed) {}

    private final Root root;
    private final Scope scope;
    private final Watchers<Path> watchers;

    FileEvents(Root root, Scope scope, Watchers<Path> watchers) {
        this.root = root;
        this.scope = scope;
        this.watchers = watchers;
    }

    @Override
    public void append(String sessionId, String runId, EventBatch batch) {
        Path directory = root.layout().events(scope, sessionId);
        Path file = Layout.run(directory, runId);
        List<ByteBuffer> items = batch.events().stream()
                .map(event -> Items.encode(List.of(event.json())))
                .toList();
        int[] ends = new int[items.size()];
        var joined = ByteBuffer.allocate(Math.toIntExact(Items.length(items)));
        for (int i = 0; i < ends.length; i++) {
            ends[i] = joined.put(items.get(i)).position();
        }
        byte[] body = joined.array();
        root.run(directory, staging -> {
            try (RecordLog log = RecordLog.open(file)) {
                if (log == null) {
                    batch.requireFollows(runId, 0, false);
                    Directories.create(directory);
                    RecordLog.create(file, staging, BatchLabel.first(ends, batch.close()), body);
                } else {
                    var last = new BatchLabel(log.last());
                    batch.requireFollows(runId, last.lastSeq(), last.closed());
                    log.append(last.next(log, ends, batch.close()), body);
                }
            }
        });
        watchers.wake(file);
    }

    @Override
    public EventPage read(String sessionId, String runId, long afterSeq, int limit) {
        EventLog.requireReadable(sessionId, runId, afterSeq, limit);
        Path directory = root.layout().events(scope, sessionId);
        Path file = Layout.run(directory, runId);
        EncodedPage page = root.call(directory, staging -> {
            try (RecordLog log = RecordLog.open(file)) {
                return log == null ? new EncodedPage(List.of(), 0, false) : page(log, afterSeq, limit);
            }
        });
        List<StoredEvent> events = Items.decode(page.events()).stream()
                .map(json -> new StoredEvent(json.asObject()))
                .toList();
        return new EventPage(events, page.lastSeq(), page.closed());
    }

    @Override
    public void purge(String sessionId) {
        Path directory = root.layout().events(scope, sessionId);
        root.run(directory, staging -> staging.discard(directory));
    }

    @Override
    public Watch watch(String sessionId, String runId, Runnable wake) {
        return watchers.add(Layout.run(root.layout().events(scope, sessionId), runId), wake);
    }

    private static EncodedPage page(RecordLog log, long afterSeq, int limit) throws IOException {
        var last = new BatchLabel(log.last());
        var events = new ArrayList<ByteBuffer>();
        if (afterSeq < last.lastSeq()) {
            long toSeq = Math.min(last.lastSeq(), afterSeq + limit);
            BatchLabel batch = last.holding(log, afterSeq + 1);
            events.add(batch.events(log, afterSeq + 1, toSeq));
            while (batch.lastSeq() < toSeq) {
                batch = batch.following(log);
                events.add(batch.events(log, afterSeq + 1, toSeq));
            }
        }
        return new EncodedPage(events, last.lastSeq(), last.closed());
    }
}
