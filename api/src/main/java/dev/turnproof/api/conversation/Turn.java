package dev.turnproof.api.conversation;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Failure;
import dev.turnproof.api.run.Outcome;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The record of a turn that has ended.
 *
 * @param id the id of its first run
 * @param summary the start of the last reply if it completed, and otherwise why not
 * @param trace its trace file, relative to the state root
 * @param inputTokens as the provider counted them, or 0 if it did not
 */
public record Turn(
        String id,
        Outcome outcome,
        String summary,
        @Nullable Failure failure,
        List<String> runIds,
        List<String> artifactIds,
        @Nullable String trace,
        long inputTokens,
        long outputTokens,
        Instant startedAt,
        Instant endedAt) {
    private static final List<String> FIELDS = List.of(
            "id",
            "outcome",
            "summary",
            "failure",
            "runIds",
            "artifactIds",
            "trace",
            "inputTokens",
            "outputTokens",
            "startedAt",
            "endedAt");

    public Turn {
        runIds = List.copyOf(runIds);
        artifactIds = List.copyOf(artifactIds);
    }

    public static Turn fromJson(JsonObject json) {
        return new Turn(
                json.string("id"),
                json.required("outcome", Outcome::read),
                json.string("summary"),
                json.objectOrNull("failure", Failure::fromJson),
                json.array("runIds").strings(),
                json.array("artifactIds").strings(),
                json.stringOrNull("trace"),
                json.integer("inputTokens"),
                json.integer("outputTokens"),
                json.required("startedAt", Times::read),
                json.required("endedAt", Times::read));
    }

    public JsonObject toJson() {
        return JsonObject.of(
                FIELDS,
                Json.of(id),
                Json.of(outcome.toString()),
                Json.of(summary),
                failure == null ? null : failure.toJson(),
                JsonArray.of(runIds, Json::of),
                JsonArray.of(artifactIds, Json::of),
                trace == null ? null : Json.of(trace),
                Json.of(inputTokens),
                Json.of(outputTokens),
                Json.of(Times.format(startedAt)),
                Json.of(Times.format(endedAt)));
    }
}
