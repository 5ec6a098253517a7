package dev.turnproof.api.run;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.time.Instant;
import java.util.List;

/** One public fact about a run. Its identity is {@code (runId, seq)}; {@code seq} starts at 1 and has no gaps. */
public record RunEvent(String sessionId, String runId, long seq, Instant time, Payload payload) {
    public static final int VERSION = 1;

    private static final List<String> FIELDS =
            List.of("version", "sessionId", "runId", "seq", "type", "time", "payload");

    /** @throws JsonException if the text is not an event */
    public static RunEvent parse(String text) {
        return fromJson(JsonObject.parse(text));
    }

    /**
     * The one parser for live and replayed events. An unknown type is no error, and unknown fields are dropped.
     *
     * @throws JsonException naming the field that is missing or malformed
     */
    public static RunEvent fromJson(JsonObject json) {
        long version = json.integer("version");
        if (version != VERSION) {
            throw new JsonException("the event has version " + version + ", and this reader knows " + VERSION);
        }
        long seq = json.integer("seq");
        if (seq < 1) {
            throw new JsonException("field \"seq\" must be 1 or more");
        }
        String type = json.string("type");
        return new RunEvent(
                PayloadCodec.id(json, "sessionId"),
                PayloadCodec.id(json, "runId"),
                seq,
                json.required("time", Times::read),
                json.required("payload", payload -> PayloadCodec.read(type, payload.asObject())));
    }

    public JsonObject toJson() {
        return JsonObject.of(
                FIELDS,
                Json.of(VERSION),
                Json.of(sessionId),
                Json.of(runId),
                Json.of(seq),
                Json.of(type()),
                Json.of(Times.format(time)),
                payload.toJson());
    }

    public String type() {
        return payload.type();
    }

    /** Whether this event closes its run's log. */
    public boolean terminal() {
        return payload instanceof Payload.Terminal;
    }
}
