package dev.turnproof.engine.internal.session;

import dev.turnproof.api.conversation.OpenTurn;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An accepted prompt in a session's head, queued or active. It keeps fields that this version does not know.
 */
public record Ticket(JsonObject json) {
    /** @param fingerprint of the request's body, if it had a request id */
    public static Ticket of(String runId, String prompt, @Nullable String fingerprint, Instant now) {
        return new Ticket(new OpenTurn(List.of(runId), prompt, now).toJson().with("fingerprint", fingerprint));
    }

    public OpenTurn turn() {
        return OpenTurn.fromJson(json);
    }

    public List<String> runIds() {
        return json.array("runIds").strings();
    }

    /** The latest run. */
    public String runId() {
        List<Json> ids = json.array("runIds").items();
        return ids.get(ids.size() - 1).asString();
    }

    public String prompt() {
        return json.string("prompt");
    }

    public @Nullable String fingerprint() {
        return json.stringOrNull("fingerprint");
    }

    /**
     * Set on a prompt that was cancelled in the queue, and when a cancel could not get its event into the log, so that the
     * lease's owner ends the run itself.
     */
    public @Nullable String cancelReason() {
        return json.stringOrNull("cancelReason");
    }

    public Ticket cancelling(String reason) {
        return new Ticket(json.with("cancelReason", reason));
    }

    Ticket withRunIds(List<String> runIds) {
        return new Ticket(json.with("runIds", JsonArray.of(runIds, Json::of)));
    }
}
