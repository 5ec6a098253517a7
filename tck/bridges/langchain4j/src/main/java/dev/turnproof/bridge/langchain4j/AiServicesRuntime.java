package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An AI service as a runtime. A session is a memory id. */
final class AiServicesRuntime implements AgentRuntime {
    /** The service that LangChain4j implements. It would take a prompt that is a String for a template. */
    public interface Assistant extends ChatMemoryAccess {
        Result<String> chat(@MemoryId String memoryId, @UserMessage TextContent prompt);

        TokenStream stream(@MemoryId String memoryId, @UserMessage TextContent prompt);
    }

    private final ChatMemoryProvider memories;
    private final Assistant assistant;
    private final boolean streams;

    AiServicesRuntime(AiServicesContract fixture, RuntimeSetup setup) throws Exception {
        var parts = new ScriptedParts(setup);
        memories = fixture.memory(setup.storage());
        streams = fixture.streams();
        AiServices<Assistant> service = AiServices.builder(Assistant.class)
                .chatModel(parts.model())
                .streamingChatModel(parts.streamingModel())
                .chatMemoryProvider(memories)
                .tools(Map.of(ScriptedParts.specification(TestTool.LOOKUP), parts.executor()));
        fixture.configure(service);
        assistant = service.build();
    }

    @Override
    public String create(Scope scope) {
        return UUID.randomUUID().toString();
    }

    @Override
    public Optional<SavedSession> read(Scope scope, String sessionId) {
        return Optional.of(SavedSession.of(
                memory(sessionId).messages().stream().map(ChatMessages::read).toList()));
    }

    @Override
    public void delete(Scope scope, String sessionId) {
        memory(sessionId).clear();
        assistant.evictChatMemory(sessionId);
    }

    /** The service holds a memory only for the ids that it has served. */
    private ChatMemory memory(String sessionId) {
        return Objects.requireNonNullElseGet(assistant.getChatMemory(sessionId), () -> memories.get(sessionId));
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        if (!streams) {
            Result<String> result = assistant.chat(sessionId, TextContent.from(prompt));
            return end(result.content(), result.finishReason());
        }
        var done = new CompletableFuture<ChatResponse>();
        assistant.stream(sessionId, TextContent.from(prompt))
                .onCompleteResponse(done::complete)
                .onError(done::completeExceptionally)
                .start();
        ChatResponse response = done.join();
        return end(response.aiMessage().text(), response.finishReason());
    }

    private static TurnEnd end(@Nullable String text, @Nullable FinishReason reason) {
        boolean cutOff = reason == FinishReason.LENGTH || reason == FinishReason.CONTENT_FILTER;
        return cutOff ? TurnEnd.of(Outcome.INCOMPLETE) : TurnEnd.completed(ChatMessages.text(text));
    }
}
