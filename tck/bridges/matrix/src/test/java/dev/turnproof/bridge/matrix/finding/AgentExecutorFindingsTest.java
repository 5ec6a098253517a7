package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.stock.Stock.EXECUTOR;
import static dev.turnproof.bridge.matrix.stock.Stock.EXECUTOR_CLEARING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.bsc.langgraph4j.CompileConfig;
import org.bsc.langgraph4j.CompiledGraph;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.agentexecutor.AgentExecutorEx;
import org.bsc.langgraph4j.checkpoint.FileSystemSaver;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** The findings on {@code AgentExecutorEx}, shown with LangGraph4j and a model of canned replies alone. */
public class AgentExecutorFindingsTest {
    private static final RunnableConfig THREAD =
            RunnableConfig.builder().threadId("t").build();

    private final Queue<Callable<AiMessage>> replies = new ArrayDeque<>();
    private final List<String> runs = new ArrayList<>();
    private final Path folder;
    private final FileSystemSaver saver;
    private final CompiledGraph<AgentExecutorEx.State> graph;
    private @Nullable FinishReason finish;
    private Runnable tool = () -> runs.add("lookup");

    AgentExecutorFindingsTest(@TempDir Path folder) throws Exception {
        this.folder = folder;
        var agent = AgentExecutorEx.builder()
                .chatModel(new CannedModel())
                .tool(ToolSpecification.builder().name("lookup").build(), (call, memoryId) -> {
                    tool.run();
                    return "found";
                })
                .build();
        saver = new FileSystemSaver(folder, agent.getStateSerializer());
        graph = agent.compile(CompileConfig.builder().checkpointSaver(saver).build());
    }

    private final class CannedModel implements ChatModel {
        @Override
        public ChatResponse doChat(ChatRequest request) {
            try {
                return ChatResponse.builder()
                        .finishReason(replies.size() > 1 ? finish : null)
                        .aiMessage(replies.remove().call())
                        .build();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Finding(
            title = "Of two simultaneous turns on a thread, one is lost",
            note = "Each turn writes checkpoints from the state that it began with.",
            rules = {"REV-190", "REV-101", "REV-102", "REV-104"},
            on = EXECUTOR_CLEARING)
    void aSimultaneousTurnIsLost() {
        replies.add(() -> AiMessage.from("after " + send("second", AiMessage.from("two"))));
        send("first");
        assertThat(history()).containsExactly(UserMessage.from("first"), AiMessage.from("after two"));
    }

    @Finding(
            title = "A thread that is released during a turn returns",
            note = "The turn writes its whole state again, with the earlier messages in it.",
            rules = "REV-108",
            on = EXECUTOR_CLEARING)
    void aThreadThatIsReleasedDuringATurnReturns() {
        send("secret", AiMessage.from("one"));
        replies.add(() -> {
            saver.release(THREAD);
            return AiMessage.from("two");
        });
        send("next");
        assertThat(history()).contains(UserMessage.from("secret"));
    }

    @Finding(
            title = "A kill during a tool leaves its call without a result",
            note = "The next turn sends the model a history that providers refuse.",
            rules = "DUR-106",
            on = EXECUTOR_CLEARING)
    void aProcessThatDiesInAToolLeavesItsCallUnanswered() throws Exception {
        DyingProcess.run(DyingAgent.class, folder);
        send("next", AiMessage.from("two"));
        assertThat(history()).contains(call("1")).noneMatch(ToolExecutionResultMessage.class::isInstance);
    }

    static final class DyingAgent {
        public static void main(String[] folder) throws Exception {
            var agent = new AgentExecutorFindingsTest(Path.of(folder[0]));
            agent.tool = DyingProcess::halt;
            agent.send("look", call("1"));
        }
    }

    @Finding(
            title = "A tool that throws leaves its call without a result",
            note = "The next turn sends the model a history that providers refuse.",
            restsOn = Finding.RUNTIME,
            rules = {"HIST-114", "TERM-190"},
            stories = "One of two tools fails",
            on = EXECUTOR_CLEARING)
    void aToolThatThrowsLeavesItsCallUnanswered() {
        tool = () -> {
            throw new IllegalStateException("broken");
        };
        assertThatThrownBy(() -> send("look", call("1"))).hasRootCauseMessage("broken");
        send("next", AiMessage.from("two"));
        assertThat(history()).contains(call("1")).noneMatch(ToolExecutionResultMessage.class::isInstance);
    }

    @Finding(
            title = "A later turn that calls a tool ends with the earlier answer, and the tool does not run",
            note =
                    "A turn's answer stays in the state. An application avoids this with an input that also sets `AgentExecutorEx.State.FINAL_RESPONSE` to `AgentState.MARK_FOR_REMOVAL`.",
            restsOn = Finding.RUNTIME,
            rules = "HIST-112",
            on = EXECUTOR)
    void aLaterTurnThatCallsAToolEndsWithTheEarlierAnswer() {
        send("first", AiMessage.from("one"));
        assertThat(send("look", call("1"), AiMessage.from("two"))).isEqualTo("one");
        assertThat(runs).isEmpty();
    }

    @Finding(
            title = "A second round of tool calls ends the turn",
            note = "Its answer is then \"no tool execution request found!\".",
            restsOn = Finding.RUNTIME,
            rules = {"TERM-108", "HIST-190", "TERM-190"},
            stories = {"second lookup of a turn", "does not approve the next"},
            on = EXECUTOR_CLEARING)
    void aSecondRoundOfToolsEndsTheTurn() {
        assertThat(send("look", call("1"), call("2"), AiMessage.from("one")))
                .isEqualTo("no tool execution request found!");
        assertThat(runs).hasSize(1);
    }

    @Finding(
            title = "A prompt that was said before is dropped",
            note = "The channel of messages takes no duplicates.",
            restsOn = Finding.RUNTIME,
            rules = "HIST-190",
            stories = "the same thing twice",
            on = EXECUTOR_CLEARING)
    void aPromptThatWasSaidBeforeIsDropped() {
        send("Yes.", AiMessage.from("one"));
        send("Yes.", AiMessage.from("two"));
        assertThat(history()).containsOnlyOnce(UserMessage.from("Yes."));
    }

    @Finding(
            title = "The text beside a tool call is dropped",
            note = "A later turn shows the model the call alone.",
            restsOn = Finding.RUNTIME,
            rules = "HIST-190",
            stories = "says before a tool call",
            on = EXECUTOR_CLEARING)
    void theTextBesideAToolCallIsDropped() {
        send("look", AiMessage.from("Let me check.", call("1").toolExecutionRequests()), AiMessage.from("one"));
        assertThat(history())
                .contains(call("1"))
                .noneMatch(message -> message.toString().contains("Let me check."));
    }

    @Finding(
            title = "`AgentExecutorEx` runs a tool from a reply that was cut at the token limit",
            note = "The finish reason of a reply with tool calls is not read.",
            rules = "TERM-106",
            on = EXECUTOR_CLEARING)
    void aToolRunsFromAReplyThatWasCutAtTheTokenLimit() {
        finish = FinishReason.LENGTH;
        send("look", call("1"), AiMessage.from("one"));

        assertThat(runs).hasSize(1);
    }

    private String send(String prompt, AiMessage... canned) {
        Stream.of(canned).forEach(reply -> replies.add(() -> reply));
        return graph.invoke(Map.of("messages", UserMessage.from(prompt)), THREAD)
                .flatMap(AgentExecutorEx.State::finalResponse)
                .orElseThrow();
    }

    private List<ChatMessage> history() {
        return graph.getState(THREAD).state().messages();
    }

    private static AiMessage call(String id) {
        return AiMessage.from(ToolExecutionRequest.builder()
                .id(id)
                .name("lookup")
                .arguments("{}")
                .build());
    }
}
