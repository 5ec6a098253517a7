package dev.turnproof.server.internal.agui;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the server takes from a {@code RunAgentInput}. It keeps the thread's messages itself, so of the client's it
 * needs only the new one.
 *
 * @param last the last message, if it is a user's
 */
record RunInput(String threadId, String runId, Optional<JsonObject> last, List<Resume> resume) {

    /** The answer to one interrupt. */
    record Resume(
            String interruptId, boolean cancelled, @Nullable Json payload) {
        static Resume fromJson(JsonObject json) {
            String status = json.string("status");
            if (!status.equals("resolved") && !status.equals("cancelled")) {
                throw new JsonException("field \"status\" must be resolved or cancelled");
            }
            return new Resume(json.string("interruptId"), status.equals("cancelled"), json.get("payload"));
        }
    }

    static RunInput fromJson(Json body) {
        JsonObject json = body.asObject();
        List<JsonObject> messages = json.array("messages").mapObjects(message -> message);
        return new RunInput(
                json.string("threadId"),
                json.string("runId"),
                messages.stream()
                        .reduce((earlier, later) -> later)
                        .filter(last -> last.string("role").equals("user")),
                json.optional("resume", all -> all.asArray().mapObjects(Resume::fromJson))
                        .orElse(List.of()));
    }

    Optional<String> prompt() {
        return last.map(message -> message.required("content", RunInput::text));
    }

    private static String text(Json content) {
        return content instanceof JsonArray parts
                ? String.join("\n", parts.mapObjects(RunInput::textOfPart))
                : content.asString();
    }

    private static String textOfPart(JsonObject part) {
        if (!part.string("type").equals("text")) {
            throw new RejectedException("this agent takes only text, and the message has a part of another type");
        }
        return part.string("text");
    }
}
