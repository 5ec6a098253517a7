package dev.turnproof.engine.internal.log;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Draft;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.config.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The messages that one turn adds to history, rebuilt from its entries. */
final class TurnHistory {
    private final List<Message> messages = new ArrayList<>();
    private final Map<String, ToolCall> openCalls = new HashMap<>();

    void copy(TurnHistory other) {
        messages.addAll(other.messages);
        openCalls.putAll(other.openCalls);
    }

    List<Message> messages() {
        return Collections.unmodifiableList(messages);
    }

    void begin(String prompt) {
        if (messages.isEmpty()) {
            messages.add(Message.user(prompt));
        }
    }

    /** @param draft the text that has streamed since the last whole reply */
    void apply(Entry entry, Draft draft) {
        Payload payload = entry.payload();
        if (payload instanceof Payload.RunStarted started) {
            begin(started.prompt());
        } else if (payload instanceof Payload.MessageCompleted reply) {
            messages.add(Message.assistant(reply.text())
                    .withMetadata(entry.hidden()
                            .optional(Facts.METADATA, Json::asObject)
                            .orElse(JsonObject.EMPTY)));
        } else if (payload instanceof Payload.ToolCalled called) {
            var call = new ToolCall(entry.hidden().string(Facts.PROVIDER_ID), called.name(), called.arguments());
            openCalls.put(called.callId(), call);
            Message reply = messages.remove(messages.size() - 1);
            messages.add(Message.assistant(reply.text(), Lists.join(reply.toolCalls(), List.of(call)))
                    .withMetadata(reply.metadata()));
        } else if (payload instanceof Payload.ToolResult result) {
            ToolCall call = openCalls.remove(result.callId());
            if (call == null) {
                throw new JsonException("it is the result of no open call");
            }
            messages.add(Message.toolResult(call, result.output()));
        } else if (payload instanceof Payload.Terminal && !draft.isEmpty()) {
            messages.add(Message.assistant(draft.toString()));
        }
    }
}
