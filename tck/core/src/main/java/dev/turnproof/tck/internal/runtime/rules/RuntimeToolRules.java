package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.FAILED;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Tag;

/** Tool calls and their results are part of the history. */
public interface RuntimeToolRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-110",
            text =
                    "A turn shows the model each of its calls with its result, and later turns see the exchange whole or not at all.",
            cause = "streamed steps that are folded into one message, or tool messages that are not saved",
            phase = Phase.RUNTIME)
    default void toolRoundIsSavedWhole(RuntimeProbe probe) {
        probe.require(Feature.TOOLS).model().on("look", reply().call(LOOKUP, "rain"));
        probe.newChat().talk("look", "next");
    }

    @Tag("history")
    @Rule(
            id = "HIST-111",
            text = "A long integer in a tool's arguments reaches the tool and the history with every digit.",
            cause = "arguments that are parsed into floating-point numbers and written back",
            level = Level.SHOULD,
            phase = Phase.RUNTIME)
    default void toolArgumentsKeepEveryDigit(RuntimeProbe probe) {
        String digits = "9007199254740993";
        probe.require(Feature.TOOLS)
                .model()
                .on("look", reply().call("lookup", "{\"query\":\"order\",\"id\":" + digits + "}"));
        probe.newChat().talk("look");
        probe.expectToolRuns("order", 1);
        assertThat(probe.script().tools().executions().get(0).arguments())
                .as("the arguments that the tool got")
                .contains(digits);
        assertThat(probe.script().lastCall("look").history().stream()
                        .flatMap(message -> message.toolCalls().stream())
                        .map(ToolCall::arguments))
                .as("the arguments that the model was sent back")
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
        probe.newChat().talk("Oslo", "Lima");
        probe.expectToolRuns("Lima", 1);
    }

    @Tag("history")
    @Rule(
            id = "HIST-113",
            text = "Each of several calls in one reply runs once and is answered by its own result.",
            cause = "only the first call of a reply is handled, or results are matched to calls by position or name",
            phase = Phase.RUNTIME)
    default void eachCallGetsItsOwnResult(RuntimeProbe probe) {
        probe.require(Feature.TOOLS)
                .model()
                .on("look", reply().call(LOOKUP, "b").call(LOOKUP, "a"));
        probe.newChat().talk("look");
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
    }

    @Tag("history")
    @Rule(
            id = "HIST-116",
            text = "However long a turn grows, the model is still shown its prompt.",
            cause = "a window that cuts by count, into the running turn",
            level = Level.SHOULD,
            phase = Phase.RUNTIME,
            since = 2)
    default void longTurnKeepsItsPrompt(RuntimeProbe probe) {
        probe.require(Feature.TOOLS)
                .model()
                .on(
                        "compare",
                        IntStream.range(0, 4)
                                .mapToObj(step ->
                                        reply().call(LOOKUP, "north " + step).call(LOOKUP, "south " + step))
                                .toArray(Reply[]::new));
        probe.newChat().send("compare");
        probe.expectModelCalls("compare", 5);
    }
}
