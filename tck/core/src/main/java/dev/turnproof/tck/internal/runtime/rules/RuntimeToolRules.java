package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.FAILED;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Tag;

/** Tool calls and their results are part of the history. */
public interface RuntimeToolRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-110",
            text =
                    "A turn that used a tool is saved as prompt, call, result and reply, and the next turn sees all four.",
            cause = "streamed steps that are folded into one message, or tool messages that are not saved",
            phase = Phase.RUNTIME)
    default void toolRoundIsSavedWhole(RuntimeProbe probe) {
        probe.require(Feature.TOOLS).model().on("look", reply().call(LOOKUP, "rain"));
        probe.newChat().talk("look", "next");

        probe.expectModelSaw("next", Dialogue.join(Dialogue.withTool("look", LOOKUP, "rain"), List.of("user: next")));
        probe.expectToolRuns("rain", 1);
    }

    @Tag("history")
    @Rule(
            id = "HIST-111",
            text = "A long integer in a tool's arguments reaches the tool and the history with every digit.",
            cause = "arguments that are parsed into floating-point numbers and written back",
            phase = Phase.RUNTIME)
    default void toolArgumentsKeepEveryDigit(RuntimeProbe probe) {
        String digits = "9007199254740993";
        probe.require(Feature.TOOLS)
                .model()
                .on("look", reply().call("lookup", "{\"query\":\"order\",\"id\":" + digits + "}"));
        Chat chat = probe.newChat().talk("look");

        probe.expectToolRuns("order", 1);
        assertThat(probe.script().tools().executions().get(0).arguments())
                .as("the arguments that the tool got")
                .contains(digits);
        assertThat(chat.read().history().stream()
                        .flatMap(message -> message.toolCalls().stream())
                        .map(ToolCall::arguments))
                .as("the stored arguments")
                .singleElement(InstanceOfAssertFactories.STRING)
                .contains(digits);
    }

    @Tag("history")
    @Rule(
            id = "HIST-112",
            text = "A call id that an earlier turn used names a new call, which runs and gets its own result.",
            cause = "a tool step that skips any call whose id is answered anywhere in the history",
            phase = Phase.RUNTIME)
    default void repeatedCallIdIsANewCall(RuntimeProbe probe) {
        probe.require(Feature.TOOLS);
        for (String city : List.of("Oslo", "Lima")) {
            probe.model().on(city, reply().call(new ToolCall("call_0", "lookup", LOOKUP.arguments(city))));
        }
        Chat chat = probe.newChat().talk("Oslo", "Lima");

        probe.expectToolRuns("Lima", 1);
        chat.expectHistory(
                Dialogue.join(Dialogue.withTool("Oslo", LOOKUP, "Oslo"), Dialogue.withTool("Lima", LOOKUP, "Lima")));
    }

    @Tag("history")
    @Rule(
            id = "HIST-113",
            text = "Each of several calls in one reply runs once and is answered by its own result.",
            cause = "only the first call of a reply is handled, or results are matched to calls by position or name",
            phase = Phase.RUNTIME)
    default void eachCallGetsItsOwnResult(RuntimeProbe probe) {
        List<ToolCall> calls = Stream.of("b", "a")
                .map(query -> new ToolCall("call_" + query, "lookup", LOOKUP.arguments(query)))
                .toList();
        probe.require(Feature.TOOLS)
                .model()
                .on("look", reply().call(calls.get(0)).call(calls.get(1)));
        Chat chat = probe.newChat().talk("look");

        probe.expectToolRuns("a", 1);
        probe.expectToolRuns("b", 1);
        assertThat(chat.read().history().stream()
                        .filter(message -> message.role() == Role.TOOL)
                        .map(result -> result.toolCallId() + " " + result.text()))
                .as("the stored results")
                .containsExactlyInAnyOrder(
                        "call_a " + ScriptedTools.resultOf("a"), "call_b " + ScriptedTools.resultOf("b"));
    }

    @Tag("history")
    @Rule(
            id = "HIST-114",
            text = "A tool that throws leaves no call without a result.",
            cause = "the call is saved before the tool runs, and the error path saves no result",
            phase = Phase.RUNTIME)
    default void failedToolLeavesNoOpenCall(RuntimeProbe probe) {
        probe.require(Feature.TOOLS).model().on("look", reply().call(LOOKUP, "broken"));
        probe.script().tools().fail("broken");
        Chat chat = probe.newChat();
        chat.send("look").is(COMPLETED, FAILED);
        chat.talk("next");

        probe.expectToolRuns("broken", 1);
    }

    @Tag("history")
    @Rule(
            id = "HIST-115",
            text = "However history is shortened, a tool call and its result stay or go together.",
            cause = "a window that cuts by count, between a call and its result",
            phase = Phase.RUNTIME)
    default void windowKeepsCallsWithResults(RuntimeProbe probe) {
        probe.require(Feature.TOOLS).model().on("look", reply().call(LOOKUP, "rain"));
        probe.model().on("twice", reply().call(LOOKUP, "wind").call(LOOKUP, "snow"));
        // The five messages of the second prompt shift every later cut by one, so no size of window is lucky.
        String[] prompts = IntStream.range(0, probe.effort().pick(5, 7, 30))
                .mapToObj(n -> n % 3 == 1 ? "twice" : "look")
                .toArray(String[]::new);
        probe.newChat().talk(prompts);

        Dialogue.expectPairedRequests(probe.model());
    }
}
