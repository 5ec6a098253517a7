package dev.turnproof.tck.internal.runtime.conversation;

import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Messages as lines that a rule or a story can spell out: {@code user: Hi}, {@code assistant: Hello}, {@code call:
 * lookup weather} and {@code result: found: weather}. Call ids and the spacing of arguments are a runtime's own affair.
 */
public final class Dialogue {
    private static final Pattern MARK = Pattern.compile("prompt-\\d{3}");

    private Dialogue() {}

    /** A word that gives away a turn's text wherever it turns up. It goes into the turn's prompt and replies. */
    public static String mark(int number) {
        return String.format(Locale.ROOT, "prompt-%03d", number);
    }

    static List<String> marksIn(String text) {
        return MARK.matcher(text).results().map(MatchResult::group).distinct().toList();
    }

    static List<Message> withoutSystem(List<Message> messages) {
        return messages.stream()
                .filter(message -> message.role() != Role.SYSTEM)
                .toList();
    }

    /** All the text in a message. */
    static String of(Message message) {
        return message.text()
                + message.toolCalls().stream().map(ToolCall::arguments).collect(Collectors.joining());
    }

    /** Whether a tool's result has this text in it, as it is or wrapped once as JSON. */
    static boolean holds(String result, String text) {
        return result.equals(text) || unwrapped(result).anyMatch(part -> part.contains(text));
    }

    private static Stream<String> unwrapped(String result) {
        try {
            return stringsIn(Json.parse(result));
        } catch (JsonException plain) {
            return Stream.of(result);
        }
    }

    private static Stream<String> stringsIn(Json value) {
        if (value instanceof JsonObject object) {
            return object.fields().values().stream().flatMap(Dialogue::stringsIn);
        }
        if (value instanceof JsonArray array) {
            return array.items().stream().flatMap(Dialogue::stringsIn);
        }
        return Stream.of(value instanceof JsonString string ? string.value() : value.toString());
    }

    public static List<String> of(List<Message> messages) {
        var lines = new ArrayList<String>();
        for (Message message : messages) {
            if (message.role() == Role.TOOL) {
                lines.add("result: "
                        + unwrapped(message.text())
                                .filter(part -> part.startsWith(ScriptedTools.resultOf("")))
                                .findFirst()
                                .orElse(message.text()));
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
        expect(Family.HISTORY, what, what, observed, expected);
    }

    static void expect(Family family, String area, String what, List<String> observed, List<String> expected) {
        Difference.between(what, JsonArray.of(expected, Json::of), JsonArray.of(observed, Json::of))
                .ifPresent(difference -> {
                    throw new Breach(family, kindOf(observed, expected), area, difference);
                });
    }

    private static MismatchKind kindOf(List<String> observed, List<String> expected) {
        if (observed.size() != expected.size()) {
            return observed.size() < expected.size() ? MismatchKind.MISSING : MismatchKind.SURPLUS;
        }
        return Set.copyOf(observed).equals(Set.copyOf(expected)) ? MismatchKind.OUT_OF_ORDER : MismatchKind.ALTERED;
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
                        .orElseThrow(() -> unpaired(
                                "in " + what + ", the result " + Show.text(message.text()) + " follows no call"));
                unanswered.remove(call);
            } else if (message.role() != Role.SYSTEM) {
                expectNone(what, unanswered);
                unanswered.addAll(message.toolCalls());
            }
        }
        expectNone(what, unanswered);
    }

    private static Breach unpaired(String problem) {
        return new Breach(Family.HISTORY, MismatchKind.MISSING, "a tool exchange", problem);
    }

    private static void expectNone(String what, List<ToolCall> unanswered) {
        if (!unanswered.isEmpty()) {
            ToolCall call = unanswered.get(0);
            throw unpaired("in " + what + ", the call of " + Show.text(call.name()) + " with "
                    + Show.text(TestTool.queryOf(call.arguments())) + " has no result");
        }
    }
}
