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

/** The calls of {@link EventLog}. */
public sealed interface EventCall extends Call {
    @Override
    default Port port() {
        return Port.EVENTS;
    }

    private static String log(String sessionId, String runId) {
        return "run " + Show.text(runId) + " of " + Show.text(sessionId);
    }

    record Append(String sessionId, String runId, EventBatch batch) implements EventCall {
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
        public Reply on(Store store, Scope scope) {
            store.events(scope).append(sessionId, runId, batch);
            return Reply.DONE;
        }

        @Override
        public String describe() {
            return "append " + Reply.numbers(batch.events()) + " to " + log(sessionId, runId)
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
        public Reply on(Store store, Scope scope) {
            return new Reply.Events(store.events(scope).read(sessionId, runId, afterSeq, limit));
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
        public Reply on(Store store, Scope scope) {
            store.events(scope).purge(sessionId);
            return Reply.DONE;
        }

        @Override
        public String describe() {
            return "purge the events of " + Show.text(sessionId);
        }
    }
}
