package dev.turnproof.tck.internal.store.pipe;

import static dev.turnproof.tck.internal.store.pipe.ScopedPipe.about;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;

record PipeEvents(ScopedPipe pipe) implements EventLog {
    @Override
    public void append(String sessionId, String runId, EventBatch batch) {
        JsonObject fields = about(sessionId)
                .with("runId", runId)
                .with("events", JsonArray.of(batch.events(), StoredEvent::json))
                .with("close", batch.close());
        pipe.run("event.append", runId, fields);
    }

    @Override
    public EventPage read(String sessionId, String runId, long afterSeq, int limit) {
        JsonObject fields =
                about(sessionId).with("runId", runId).with("afterSeq", afterSeq).with("limit", limit);
        return pipe.call("event.read", runId, fields, answer -> {
            JsonObject page = answer.asObject();
            return new EventPage(
                    page.array("events").mapObjects(StoredEvent::new), page.integer("lastSeq"), page.bool("closed"));
        });
    }

    @Override
    public void purge(String sessionId) {
        pipe.run("event.purge", sessionId, about(sessionId));
    }
}
