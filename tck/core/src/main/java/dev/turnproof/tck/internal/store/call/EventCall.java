package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The calls of {@link EventLog}. */
public sealed interface EventCall extends StoreCall {
    @Override
    default Port port() {
        return Port.EVENTS;
    }

    private static String log(String sessionId, String runId) {
        return "run " + Show.text(runId) + " of " + Show.text(sessionId);
    }

    record Append(String sessionId, String runId, EventBatch batch) implements EventCall {
        public Append numberedFrom(long first) {
            return first == batch.firstSeq() ? this : numbered(first, batch.events(), batch.close());
        }

        /** Other events, from the same first number. */
        public Append of(List<StoredEvent> events, boolean close) {
            return numbered(batch.firstSeq(), events, close);
        }

        private Append numbered(long first, List<StoredEvent> events, boolean close) {
            return new Append(
                    sessionId,
                    runId,
                    new EventBatch(
                            IntStream.range(0, events.size())
                                    .mapToObj(i ->
                                            new StoredEvent(events.get(i).json().with("seq", first + i)))
                                    .toList(),
                            close));
        }

        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public boolean isWithin(DeclaredLimits limits) {
            return limits.admitsId(sessionId)
                    && limits.admitsId(runId)
                    && limits.admitsRecord(JsonArray.of(batch.events(), StoredEvent::json));
        }

        @Override
        public Duration allowance() {
            return Duration.ofMillis(5L * batch.events().size());
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            store.events(scope).append(sessionId, runId, batch);
            return StoreReply.DONE;
        }

        @Override
        public String describe() {
            return "append " + StoreReply.numbers(batch.events()) + " to " + log(sessionId, runId)
                    + (batch.close() ? " and close" : "");
        }
    }

    record Read(String sessionId, String runId, long afterSeq, int limit) implements EventCall {
        public Read(String sessionId, String runId) {
            this(sessionId, runId, 0, Limits.EVENT_PAGE);
        }

        @Override
        public boolean isWithin(DeclaredLimits limits) {
            return limits.admitsId(sessionId) && limits.admitsId(runId);
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            return new StoreReply.Events(store.events(scope).read(sessionId, runId, afterSeq, limit));
        }

        @Override
        public String describe() {
            return "read " + (limit == Limits.EVENT_PAGE ? "" : limit + " from ") + log(sessionId, runId)
                    + (afterSeq == 0 ? "" : " after " + afterSeq);
        }
    }

    record Purge(String sessionId) implements EventCall {
        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            store.events(scope).purge(sessionId);
            return StoreReply.DONE;
        }

        @Override
        public String describe() {
            return "purge the events of " + Show.text(sessionId);
        }
    }
}
