package dev.turnproof.tck.internal.runtime.conversation;

import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Messages as lines that a rule or a story can spell out: {@code user: Hi}, {@code assistant: Hello}, {@code call:
 * lookup weather} and {@code result: found: weather}. Call ids and the spacing of arguments are a runtime's own affair.
 */
public final class Dialogue {
    private Dialogue() {}

    public static List<String> of(List<Message> messages) {
        var lines = new ArrayList<String>();
        for (Message message : messages) {
            if (message.role() == Role.TOOL) {
                lines.add("result: " + message.text());
            } else if (message.role() == Role.USER
                    || (message.role() == Role.ASSISTANT && !message.text().isEmpty())) {
                lines.add(message.role() + ": " + message.text());
            }
            message.toolCalls()
                    .forEach(call -> lines.add("call: " + call.name() + " " + TestTool.queryOf(call.arguments())));
        }
        return lines;
    }

    /** The lines of turns whose prompts were not scripted. */
    public static List<String> plain(String... prompts) {
        return Arrays.stream(prompts)
                .flatMap(prompt -> Stream.of("user: " + prompt, "assistant: " + replyTo(prompt)))
                .toList();
    }

    /** The lines of a turn in which the model only looked something up and then gave the unscripted reply. */
    public static List<String> withTool(String prompt, TestTool tool, String query) {
        return List.of(
                "user: " + prompt,
                "call: " + tool.toolName() + " " + query,
                "result: " + ScriptedTools.resultOf(query),
                "assistant: " + replyTo(prompt));
    }

    public static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** @param what the name of the list, such as "the stored history" */
    public static void expect(String what, List<String> observed, List<String> expected) {
        Difference.between(what, JsonArray.of(expected, Json::of), JsonArray.of(observed, Json::of))
                .ifPresent(difference -> {
                    throw new Violation(Character.toUpperCase(difference.charAt(0)) + difference.substring(1) + ".");
                });
    }

    public static void expectPairedRequests(ScriptedModel model) {
        model.calls()
                .forEach(call -> expectPaired("the model's history for " + Show.text(call.prompt()), call.history()));
    }

    /** A provider refuses a history in which a call is not followed by its result, or a result has no call. */
    public static void expectPaired(String what, List<Message> messages) {
        var unanswered = new ArrayList<ToolCall>();
        for (Message message : messages) {
            if (message.role() == Role.TOOL) {
                ToolCall call = unanswered.stream()
                        .filter(open -> open.id().equals(message.toolCallId()))
                        .findFirst()
                        .orElseThrow(() -> new Violation(
                                "In " + what + ", the result " + Show.text(message.text()) + " follows no call."));
                unanswered.remove(call);
            } else if (message.role() != Role.SYSTEM) {
                expectNone(what, unanswered);
                unanswered.addAll(message.toolCalls());
            }
        }
        expectNone(what, unanswered);
    }

    private static void expectNone(String what, List<ToolCall> unanswered) {
        if (!unanswered.isEmpty()) {
            ToolCall call = unanswered.get(0);
            throw new Violation("In " + what + ", the call of " + Show.text(call.name()) + " with "
                    + Show.text(TestTool.queryOf(call.arguments())) + " has no result.");
        }
    }
}
