package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.internal.SmallReads;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** Readers of another node's runs would queue for a few places if each of their reads counted as large. */
class SmallReadsTest extends Rig {
    private final List<String> reads = new CopyOnWriteArrayList<>();

    private final class NotingLog implements EventLog, SmallReads {
        private final EventLog log = store.events(SCOPE);

        @Override
        public Optional<EventPage> tryRead(String sessionId, String runId, long afterSeq, int limit) {
            reads.add("small after " + afterSeq);
            return Optional.of(log.read(sessionId, runId, afterSeq, limit))
                    .filter(page -> page.events().size() <= 16);
        }

        @Override
        public EventPage read(String sessionId, String runId, long afterSeq, int limit) {
            if (limit > 1) {
                reads.add("large after " + afterSeq);
            }
            return log.read(sessionId, runId, afterSeq, limit);
        }

        @Override
        public void append(String sessionId, String runId, EventBatch batch) {
            log.append(sessionId, runId, batch);
        }

        @Override
        public void purge(String sessionId) {
            log.purge(sessionId);
        }
    }

    @Test
    void aReaderThatKeepsUpMakesOnlySmallReads() throws InterruptedException {
        follow(3);

        assertThat(reads).containsExactly("small after 1");
    }

    @Test
    void aReaderThatIsBehindStopsTryingThem() throws InterruptedException {
        follow(600);

        assertThat(reads).containsExactly("small after 1", "large after 1", "large after 257", "large after 513");
    }

    private void follow(int reports) throws InterruptedException {
        ScopedEngine writer = start(builder().tool(tool("report", (arguments, context) -> {
            for (int i = 0; i < reports; i++) {
                context.report(new Payload.KnowledgeGap("x"));
            }
            return "done";
        })));
        RunRef run = writer.turns().submit(ID, "call report").run();
        Store noting = Store.builder()
                .sessions(store::sessions)
                .artifacts(store::artifacts)
                .events(scope -> new NotingLog())
                .build();
        ScopedEngine reader = start(builder().store(noting).pollInterval(NEVER));
        var seen = new LinkedBlockingQueue<RunEvent>();

        reader.runs().subscribe(run, 1, seen::addAll);

        for (RunEvent event = seen.take(); !event.terminal(); ) {
            event = seen.take();
        }
    }
}
