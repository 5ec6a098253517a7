package dev.turnproof.bridge.runtimes;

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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The findings on {@code AgentExecutorEx}, shown with LangGraph4j and a model of canned replies alone. */
class LangGraph4jFindingsTest {
    private static final RunnableConfig THREAD =
            RunnableConfig.builder().threadId("t").build();
    private static final int HALTED = 7;

    private final Queue<Callable<AiMessage>> replies = new ArrayDeque<>();
    private final List<String> runs = new ArrayList<>();
    private final Path folder;
    private final FileSystemSaver saver;
    private final CompiledGraph<AgentExecutorEx.State> graph;
    private Runnable tool = () -> runs.add("lookup");

    LangGraph4jFindingsTest(@TempDir Path folder) throws Exception {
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
                return ChatResponse.builder().aiMessage(replies.remove().call()).build();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Test
    void aSimultaneousTurnIsLost() {
        replies.add(() -> AiMessage.from("after " + send("second", AiMessage.from("two"))));
        send("first");
        assertThat(history()).containsExactly(UserMessage.from("first"), AiMessage.from("after two"));
    }

    @Test
    void aThreadThatIsReleasedDuringATurnReturns() {
        send("secret", AiMessage.from("one"));
        replies.add(() -> {
            saver.release(THREAD);
            return AiMessage.from("two");
        });
        send("next");
        assertThat(history()).contains(UserMessage.from("secret"));
    }

    @Test
    void aProcessThatDiesInAToolLeavesItsCallUnanswered() throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DyingAgent.class.getName(),
                        folder.toString())
                .start();
        assertThat(child.waitFor()).isEqualTo(HALTED);
        send("next", AiMessage.from("two"));
        assertThat(history()).contains(call("1")).noneMatch(ToolExecutionResultMessage.class::isInstance);
    }

    static final class DyingAgent {
        public static void main(String[] folder) throws Exception {
            var agent = new LangGraph4jFindingsTest(Path.of(folder[0]));
            agent.tool = () -> Runtime.getRuntime().halt(HALTED);
            agent.send("look", call("1"));
        }
    }

    @Test
    void aToolThatThrowsLeavesItsCallUnanswered() {
        tool = () -> {
            throw new IllegalStateException("broken");
        };
        assertThatThrownBy(() -> send("look", call("1"))).hasRootCauseMessage("broken");
        send("next", AiMessage.from("two"));
        assertThat(history()).contains(call("1")).noneMatch(ToolExecutionResultMessage.class::isInstance);
    }

    @Test
    void aLaterTurnThatCallsAToolEndsWithTheEarlierAnswer() {
        send("first", AiMessage.from("one"));
        assertThat(send("look", call("1"), AiMessage.from("two"))).isEqualTo("one");
        assertThat(runs).isEmpty();
    }

    @Test
    void aSecondRoundOfToolsEndsTheTurn() {
        assertThat(send("look", call("1"), call("2"), AiMessage.from("one")))
                .isEqualTo("no tool execution request found!");
        assertThat(runs).hasSize(1);
    }

    @Test
    void aPromptThatWasSaidBeforeIsDropped() {
        send("Yes.", AiMessage.from("one"));
        send("Yes.", AiMessage.from("two"));
        assertThat(history()).containsOnlyOnce(UserMessage.from("Yes."));
    }

    @Test
    void theTextBesideAToolCallIsDropped() {
        send("look", AiMessage.from("Let me check.", call("1").toolExecutionRequests()), AiMessage.from("one"));
        assertThat(history())
                .contains(call("1"))
                .noneMatch(message -> message.toString().contains("Let me check."));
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
