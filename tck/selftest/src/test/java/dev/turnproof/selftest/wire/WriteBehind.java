package dev.turnproof.selftest.wire;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.file.FileStore;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.http.subject.RunningServer;
import dev.turnproof.tck.runtime.RuntimeSetup;

/** Acknowledges a run's events from memory, and stores all but the first when the run ends. A child JVM builds it. */
public final class WriteBehind extends ReferenceServer {

    private final Store buffer = new MemoryStore();
    private Store files;

    @Override
    public RunningServer start(RuntimeSetup setup) throws Exception {
        files = FileStore.open(setup.storage().directory().resolve("store"));
        RunningServer server = super.start(setup);
        return new RunningServer(server.uri(), () -> {
            server.stop().close();
            files.close();
        });
    }

    @Override
    protected EngineBuilder engine(RuntimeSetup setup) {
        return super.engine(setup)
                .store(Store.builder()
                        .events(scope -> new Log(buffer.events(scope), files.events(scope)))
                        .rest(files)
                        .build());
    }

    private record Log(EventLog buffer, EventLog file) implements EventLog {
        @Override
        public void append(String sessionId, String runId, EventBatch batch) {
            if (batch.firstSeq() > 1 && !buffered(sessionId, runId)) {
                file.append(sessionId, runId, batch);
                return;
            }
            buffer.append(sessionId, runId, batch);
            if (batch.firstSeq() == 1 || batch.close()) {
                long stored = file.read(sessionId, runId, 0, 1).lastSeq();
                var rest =
                        buffer.read(sessionId, runId, stored, Limits.EVENT_PAGE).events();
                file.append(sessionId, runId, new EventBatch(rest, batch.close()));
            }
        }

        @Override
        public EventPage read(String sessionId, String runId, long afterSeq, int limit) {
            return (buffered(sessionId, runId) ? buffer : file).read(sessionId, runId, afterSeq, limit);
        }

        @Override
        public void purge(String sessionId) {
            buffer.purge(sessionId);
            file.purge(sessionId);
        }

        private boolean buffered(String sessionId, String runId) {
            return buffer.read(sessionId, runId, 0, 1).lastSeq() > 0;
        }
    }
}
