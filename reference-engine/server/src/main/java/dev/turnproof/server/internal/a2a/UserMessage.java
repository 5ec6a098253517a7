package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Reply;
import dev.turnproof.server.internal.turn.Answers;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A client's message.
 *
 * @param texts its parts in order, with data as JSON text
 * @param data its first data part
 */
record UserMessage(
        String id, Optional<String> contextId, Optional<TaskId> taskId, List<String> texts, Optional<Json> data) {

    static UserMessage fromJson(Json value) {
        JsonObject json = Params.of(value);
        // ProtoJSON also allows an enum's number.
        if (!List.of(Json.of("ROLE_USER"), Json.of(1)).contains(json.required("role", role -> role))) {
            throw new JsonException("field \"role\" must be ROLE_USER");
        }
        List<JsonObject> parts = json.array("parts").mapObjects(part -> part);
        if (parts.isEmpty()) {
            throw new JsonException("field \"parts\" is empty");
        }
        return new UserMessage(
                Ids.require("messageId", json.string("messageId")),
                Params.text(json, "contextId"),
                Params.text(json, "taskId").map(TaskId::parse),
                parts.stream().map(UserMessage::textOf).toList(),
                parts.stream()
                        .flatMap(part -> part.optional("data", data -> data).stream())
                        .findFirst());
    }

    private static String textOf(JsonObject part) {
        if (part.has("raw") || part.has("url")) {
            throw new RpcError(
                    RpcError.Kind.CONTENT_TYPE_NOT_SUPPORTED, "this agent takes text and data parts, and no files");
        }
        return part.optional("data", Json::toString).orElseGet(() -> part.string("text"));
    }

    String text() {
        return String.join("\n", texts);
    }

    /** A data part may name the interaction that it answers, so that a late approval cannot land on the next one. */
    Reply replyTo(RunRef parked, Interaction asked) {
        String interactionId = data.filter(JsonObject.class::isInstance)
                .flatMap(object -> Params.text(object.asObject(), "interactionId"))
                .orElse(asked.id());
        Answer answer = data.map(Answers::read)
                .orElseGet(() -> asked.kind() == Interaction.Kind.QUESTION ? Answer.of(text()) : decision());
        return new Reply(parked, interactionId, answer, id);
    }

    private Answer decision() {
        return switch (text().strip().toLowerCase(Locale.ROOT)) {
            case "yes", "approve" -> Answer.APPROVE;
            case "no", "deny" -> Answer.DENY;
            default ->
                throw new RejectedException(
                        "an approval is answered with the text yes or no, or the data {\"approved\": true or false}");
        };
    }
}
