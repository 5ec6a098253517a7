package dev.turnproof.tck.http.internal.agui;

import static dev.turnproof.tck.http.internal.agent.AgentJson.objects;
import static dev.turnproof.tck.http.internal.agent.AgentJson.string;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A client's copy of a thread, which each event of a run adds to. */
final class AgUiMessages {
    private final List<JsonObject> messages;
    private String openMessage = "";
    private String openCall = "";
    private String lastReply = "";

    AgUiMessages(List<JsonObject> sent) {
        messages = new ArrayList<>(sent);
    }

    static JsonObject message(String id, String role, String content) {
        return JsonObject.EMPTY.with("id", id).with("role", role).with("content", content);
    }

    List<JsonObject> list() {
        return List.copyOf(messages);
    }

    /** What the agent said last, since its last tool call. */
    String lastReply() {
        return lastReply;
    }

    void accept(JsonObject event) {
        switch (string(event, "type")) {
            case "TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK" -> {
                String id = event.optional("messageId", Json::asString).orElse(openMessage);
                lastReply = (id.equals(openMessage) ? lastReply : "") + string(event, "delta");
                append(id, event.optional("role", Json::asString).orElse("assistant"), string(event, "delta"));
            }
            case "REASONING_MESSAGE_START", "REASONING_MESSAGE_CONTENT", "REASONING_MESSAGE_CHUNK" ->
                append(
                        event.optional("messageId", Json::asString).orElse(openMessage),
                        "reasoning",
                        string(event, "delta"));
            case "REASONING_ENCRYPTED_VALUE" -> keepEncrypted(event);
            case "TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_CHUNK" -> call(event);
            case "TOOL_CALL_RESULT" -> {
                messages.add(message(event.string("messageId"), "tool", "")
                        .with("content", event.get("content"))
                        .with("toolCallId", event.string("toolCallId")));
                openCall = "";
            }
            case "MESSAGES_SNAPSHOT" -> {
                messages.clear();
                messages.addAll(objects(event, "messages"));
                int last = lastIndex(message -> List.of("user", "assistant").contains(string(message, "role")));
                if (last >= 0 && string(messages.get(last), "role").equals("assistant")) {
                    lastReply = string(messages.get(last), "content");
                }
            }
            default -> {
                // The other events change no message.
            }
        }
    }

    /** The calls since the last prompt that have no result yet. */
    List<JsonObject> openCalls() {
        var open = new ArrayList<JsonObject>();
        for (JsonObject message : messages) {
            if (string(message, "role").equals("user")) {
                open.clear();
            }
            open.removeIf(call -> string(call, "id").equals(string(message, "toolCallId")));
            open.addAll(objects(message, "toolCalls"));
        }
        return open;
    }

    private void append(String id, String role, String delta) {
        openMessage = id;
        int index = indexOrAdd(id, role);
        messages.set(index, messages.get(index).with("content", string(messages.get(index), "content") + delta));
    }

    private void call(JsonObject event) {
        String id = event.optional("toolCallId", Json::asString).orElse(openCall);
        if (event.has("toolCallName")
                && (!id.equals(openCall) || string(event, "type").equals("TOOL_CALL_START"))) {
            int last = messages.size() - 1;
            String parent = string(event, "parentMessageId");
            int index = parent.isEmpty()
                            && last >= 0
                            && string(messages.get(last), "role").equals("assistant")
                    ? last
                    : indexOrAdd(parent.isEmpty() ? AgentJson.newId() : parent, "assistant");
            var calls = new ArrayList<>(objects(messages.get(index), "toolCalls"));
            JsonObject function =
                    JsonObject.EMPTY.with("name", event.string("toolCallName")).with("arguments", "");
            calls.add(JsonObject.EMPTY.with("id", id).with("type", "function").with("function", function));
            messages.set(index, messages.get(index).with("toolCalls", JsonArray.of(calls)));
        }
        openCall = id;
        lastReply = "";
        changeCall(id, call -> {
            JsonObject function = call.object("function");
            return call.with(
                    "function", function.with("arguments", string(function, "arguments") + string(event, "delta")));
        });
    }

    private void keepEncrypted(JsonObject event) {
        UnaryOperator<JsonObject> keep = entity -> entity.with("encryptedValue", string(event, "encryptedValue"));
        if (string(event, "subtype").equals("tool-call")) {
            changeCall(string(event, "entityId"), keep);
        } else {
            int index = indexOrAdd(string(event, "entityId"), "reasoning");
            messages.set(index, keep.apply(messages.get(index)));
        }
    }

    /** A provider may use a call's id again, so this is the newest call that has it. */
    private void changeCall(String id, UnaryOperator<JsonObject> change) {
        Predicate<JsonObject> isIt = call -> string(call, "id").equals(id);
        int index = lastIndex(message -> objects(message, "toolCalls").stream().anyMatch(isIt));
        if (index >= 0) {
            JsonObject message = messages.get(index);
            messages.set(
                    index,
                    message.with(
                            "toolCalls",
                            JsonArray.of(
                                    objects(message, "toolCalls"),
                                    call -> isIt.test(call) ? change.apply(call) : call)));
        }
    }

    private int indexOrAdd(String id, String role) {
        int index = lastIndex(message -> string(message, "id").equals(id));
        if (index >= 0) {
            return index;
        }
        messages.add(message(id, role, ""));
        return messages.size() - 1;
    }

    private int lastIndex(Predicate<JsonObject> wanted) {
        int index = messages.size() - 1;
        while (index >= 0 && !wanted.test(messages.get(index))) {
            index--;
        }
        return index;
    }
}
