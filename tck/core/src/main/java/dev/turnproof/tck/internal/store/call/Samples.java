package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.Session;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/**
 * Ordinary records, with nothing awkward in them. Each has a serial number in its content, so that no record can be
 * mistaken for another.
 */
public final class Samples {
    private static final Instant NOON = Instant.parse("2027-01-02T12:00:00Z");

    private final AtomicInteger serial = new AtomicInteger();

    /** Whole seconds from the time that every sample has. */
    public static String time(long seconds) {
        return Times.format(NOON.plusSeconds(seconds));
    }

    public String mark() {
        return "v" + serial.incrementAndGet();
    }

    public Session session(String id) {
        return session(id, mark());
    }

    public static Session session(String id, String mark) {
        return Session.of(JsonObject.EMPTY
                .with("id", id)
                .with("name", mark)
                .with("retention", "reusable")
                .with("pinned", false)
                .with("createdAt", time(0))
                .with("updatedAt", time(0))
                .with("history", JsonArray.of(Message.user("prompt " + mark).toJson()))
                .with("messages", JsonArray.of(Message.user("shown " + mark).toJson()))
                .with("turns", JsonArray.of(JsonObject.EMPTY.with("summary", mark))));
    }

    public StoredEvent event(long seq) {
        return event(seq, mark());
    }

    public static StoredEvent event(long seq, String mark) {
        return event(seq, JsonObject.EMPTY.with("text", mark));
    }

    public static StoredEvent event(long seq, Json payload) {
        return new StoredEvent(JsonObject.EMPTY
                .with("seq", seq)
                .with("type", "message.delta")
                .with("time", time(0))
                .with("payload", payload));
    }

    public EventBatch batch(long firstSeq, int count, boolean close) {
        return new EventBatch(
                LongStream.range(firstSeq, firstSeq + count)
                        .mapToObj(this::event)
                        .toList(),
                close);
    }

    public StoredArtifact artifact(String id) {
        return artifact(id, mark());
    }

    public static StoredArtifact artifact(String id, String mark) {
        return new StoredArtifact(
                new Artifact(JsonObject.EMPTY.with("id", id).with("name", mark)), Bytes.text("content " + mark));
    }

    public StoredArtifact artifact(String id, byte[] content) {
        return new StoredArtifact(new Artifact(JsonObject.EMPTY.with("id", id).with("name", mark())), content);
    }
}
