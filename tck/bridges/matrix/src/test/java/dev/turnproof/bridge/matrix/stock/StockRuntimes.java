package dev.turnproof.bridge.matrix.stock;

import com.google.adk.sessions.BaseSessionService;
import com.google.adk.sessions.InMemorySessionService;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import dev.turnproof.bridge.adk.RunnerContract;
import dev.turnproof.bridge.langchain4j.AiServicesContract;
import dev.turnproof.bridge.langgraph4j.AgentExecutorContract;
import dev.turnproof.bridge.springai.ChatClientContract;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import java.util.Map;
import org.bsc.langgraph4j.agentexecutor.AgentExecutorEx;
import org.bsc.langgraph4j.checkpoint.BaseCheckpointSaver;
import org.bsc.langgraph4j.checkpoint.FileSystemSaver;
import org.bsc.langgraph4j.serializer.StateSerializer;
import org.bsc.langgraph4j.state.AgentState;
import org.springframework.ai.chat.memory.ChatMemory;

/** Each framework as it comes. They have findings, so they are no tests of their own. */
final class StockRuntimes {
    private StockRuntimes() {}

    public static class LangChain4j implements AiServicesContract {
        @Override
        public ChatMemoryProvider memory(Storage storage) {
            var store = new InMemoryChatMemoryStore();
            return id -> MessageWindowChatMemory.builder()
                    .id(id)
                    .maxMessages(10)
                    .chatMemoryStore(store)
                    .build();
        }

        @Override
        public Claims claims() {
            return Claims.inMemory();
        }
    }

    public static class StreamingLangChain4j extends LangChain4j {
        @Override
        public boolean streams() {
            return true;
        }
    }

    public static class SpringAi implements ChatClientContract {
        @Override
        public ChatMemory memory(Storage storage) {
            return org.springframework.ai.chat.memory.MessageWindowChatMemory.builder()
                    .build();
        }

        @Override
        public Claims claims() {
            return Claims.inMemory();
        }
    }

    public static class StreamingSpringAi extends SpringAi {
        @Override
        public boolean streams() {
            return true;
        }
    }

    public static class LangGraph4j implements AgentExecutorContract {
        @Override
        public BaseCheckpointSaver saver(Storage storage, StateSerializer<AgentExecutorEx.State> serializer) {
            return new FileSystemSaver(storage.directory(), serializer);
        }
    }

    /** Works around the finding that would block most rules: a turn's answer stays in the state, and ends the next turn. */
    public static class ClearingLangGraph4j extends LangGraph4j {
        @Override
        public Map<String, Object> input(String prompt) {
            return Map.of(
                    "messages",
                    UserMessage.from(prompt),
                    AgentExecutorEx.State.FINAL_RESPONSE,
                    AgentState.MARK_FOR_REMOVAL);
        }
    }

    public static class Adk implements RunnerContract {
        @Override
        public BaseSessionService sessions(Storage storage) {
            return new InMemorySessionService();
        }

        @Override
        public Claims claims() {
            return Claims.inMemory();
        }
    }
}
