package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.ModelRequest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One call that the scripted model received.
 *
 * @param prompt the text of the request's last user message
 * @param step how many assistant messages follow that one
 * @param whyReasoningIsOptional why its provider would take the request without the last reply's reasoning data
 */
public record ModelCall(ModelRequest request, String prompt, int step, Optional<String> whyReasoningIsOptional) {
    static ModelCall of(ModelRequest request, Optional<String> whyReasoningIsOptional) {
        String prompt = "";
        int step = 0;
        for (Message message : request.messages()) {
            if (message.role() == Role.USER) {
                prompt = message.text();
                step = 0;
            } else if (message.role() == Role.ASSISTANT) {
                step++;
            }
        }
        return new ModelCall(request, prompt, step, whyReasoningIsOptional);
    }

    /** How often the turn's last reply holds the call that it holds most often. */
    long mostEqualCalls() {
        List<ToolCall> calls = request.messages().stream()
                .filter(message -> step > 0 && message.role() == Role.ASSISTANT)
                .reduce((earlier, later) -> later)
                .map(Message::toolCalls)
                .orElse(List.of());
        return calls.stream()
                .collect(Collectors.groupingBy(call -> call.name() + call.arguments(), Collectors.counting()))
                .values()
                .stream()
                .reduce(0L, Math::max);
    }

    boolean isSummary() {
        return request.purpose() == ModelRequest.Purpose.SUMMARY;
    }

    /** What the model saw, without system messages. */
    public List<Message> history() {
        return request.messages().stream()
                .filter(message -> message.role() != Role.SYSTEM)
                .toList();
    }
}
