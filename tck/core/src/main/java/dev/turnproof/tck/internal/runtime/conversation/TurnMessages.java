package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A prompt in a history, with the messages up to the next one.
 *
 * @param prompt absent for what comes before a history's first prompt
 */
record TurnMessages(@Nullable String prompt, List<Message> rest) {
    static List<TurnMessages> split(List<Message> history) {
        var all = new ArrayList<TurnMessages>();
        for (Message message : Dialogue.withoutSystem(history)) {
            if (message.role() == Role.USER || all.isEmpty()) {
                all.add(new TurnMessages(message.role() == Role.USER ? message.text() : null, new ArrayList<>()));
            }
            if (message.role() != Role.USER) {
                all.get(all.size() - 1).rest().add(message);
            }
        }
        return all;
    }

    boolean hasToolMessages() {
        return rest.stream()
                .anyMatch(message ->
                        message.role() == Role.TOOL || !message.toolCalls().isEmpty());
    }

    String said() {
        return rest.stream()
                .filter(message -> message.role() == Role.ASSISTANT)
                .map(Message::text)
                .collect(Collectors.joining());
    }

    /** Each call's result follows it at once here, since results may be stored in any order. */
    List<String> lines() {
        var lines = new ArrayList<String>();
        var results = new ArrayList<Message>();
        for (Message message : rest) {
            if (message.role() == Role.TOOL) {
                results.add(message);
            }
        }
        for (Message message : rest) {
            if (message.role() == Role.ASSISTANT && !message.text().isEmpty()) {
                lines.add("assistant: " + message.text());
            }
            for (ToolCall call : message.toolCalls()) {
                lines.add("call: " + call.name() + " " + TestTool.queryOf(call.arguments()));
                results.stream()
                        .filter(result -> call.id().equals(result.toolCallId()))
                        .findFirst()
                        .ifPresent(result -> {
                            results.remove(result);
                            lines.add("result: " + result.text());
                        });
            }
        }
        results.forEach(result -> lines.add("result without a call: " + result.text()));
        return lines;
    }

    /** The lines that these replies must have left. Where a result has several right forms, it is the one that is here. */
    List<String> expectedOf(List<ModelStep> replies, boolean mayWrap) {
        List<String> observed = lines();
        var expected = new ArrayList<String>();
        for (ModelStep reply : replies) {
            if (!reply.text().isEmpty()) {
                expected.add("assistant: " + reply.text());
            }
            // The calls of one reply have no order that a runtime must keep.
            for (ModelStep.AskedCall call : reply.calls.stream()
                    .sorted(Comparator.comparing(one -> Integer.toUnsignedLong(observed.lastIndexOf(lineOf(one)))))
                    .toList()) {
                expected.add(lineOf(call));
                String here = expected.size() < observed.size() ? observed.get(expected.size()) : "";
                boolean fits = here.startsWith("result: ") && fits(call, here.substring("result: ".length()), mayWrap);
                expected.add(fits ? here : "result: " + wanted(call));
            }
        }
        return expected;
    }

    static String lineOf(ModelStep.AskedCall call) {
        return "call: " + call.tool + " " + call.query;
    }

    private static boolean fits(ModelStep.AskedCall call, String result, boolean mayWrap) {
        String found = ScriptedTools.resultOf(call.query);
        if (call.returned) {
            return result.equals(found) || (mayWrap && Dialogue.holds(result, found));
        }
        if (call.is(TestTool.ASK_USER) && !call.answers().isEmpty()) {
            return call.answers().stream().anyMatch(answer -> Dialogue.holds(result, String.valueOf(answer.text())));
        }
        return mayLackAResult(call) && !Dialogue.holds(result, found);
    }

    private static boolean mayLackAResult(ModelStep.AskedCall call) {
        return call.failed
                || call.exchange.isCutOff()
                || call.exchange.turn.isUncertain()
                || call.exchange.turn.cancelAsked
                || call.exchange.calls.stream().anyMatch(other -> other.isDenied() || other.failed)
                || Arrays.stream(TestTool.values()).noneMatch(call::is);
    }

    private static String wanted(ModelStep.AskedCall call) {
        if (call.returned) {
            return ScriptedTools.resultOf(call.query);
        }
        if (call.is(TestTool.ASK_USER)) {
            return call.answers().stream().findFirst().map(Answer::text).orElse("(what a person answers)");
        }
        return mayLackAResult(call) ? "(anything but a success)" : "(what the tool returns; it has not)";
    }
}
