package dev.turnproof.api.conversation;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.time.Instant;
import java.util.List;

/**
 * A turn that has been accepted and has not ended: the active one, or one in the queue.
 *
 * @param runIds its runs so far, oldest first; replaying them gives its view
 */
public record OpenTurn(List<String> runIds, String prompt, Instant acceptedAt) {
    public OpenTurn {
        runIds = List.copyOf(runIds);
        if (runIds.isEmpty()) {
            throw new JsonException("a turn has at least one run");
        }
    }

    public static OpenTurn fromJson(JsonObject json) {
        return new OpenTurn(
                json.array("runIds").strings(), json.string("prompt"), json.required("acceptedAt", Times::read));
    }

    /** The turn's id, which is that of its first run. */
    public String id() {
        return runIds.get(0);
    }

    /** The run that is ready, running or waiting. */
    public String runId() {
        return runIds.get(runIds.size() - 1);
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("runIds", JsonArray.of(runIds, Json::of))
                .with("prompt", prompt)
                .with("acceptedAt", Times.format(acceptedAt));
    }
}
