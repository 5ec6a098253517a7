package dev.turnproof.bridge.springai;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.ToolRunner;
import dev.turnproof.tck.runtime.TurnEnd;
import dev.turnproof.tck.runtime.TurnHandles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;

/** A chat client with a memory advisor as a runtime. A session is a conversation id. */
final class ChatClientRuntime implements AgentRuntime {
    private static final String SCRIPTED = "scripted";

    /** The last is Spring AI's own, for a turn that has reached its limit on tool calls. */
    private static final List<String> CUT_OFF = List.of("length", "content_filter", "toolCallLimitExceeded");

    private final ChatMemory memory;
    private final ChatClient client;
    private final boolean streams;
    private final TurnHandles turns = new TurnHandles();

    ChatClientRuntime(ChatClientContract fixture, RuntimeSetup setup) throws Exception {
        memory = fixture.memory(setup.storage());
        streams = fixture.streams();
        OpenAiChatOptions options = OpenAiChatOptions.builder()
                .baseUrl(setup.modelUrl().toString())
                .apiKey(SCRIPTED)
                .model(SCRIPTED)
                .maxRetries(0)
                .build();
        ChatClient.Builder builder = ChatClient.builder(
                        OpenAiChatModel.builder().options(options).build())
                .defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build())
                .defaultTools(new Lookup(setup.tools()));
        fixture.configure(builder);
        client = builder.build();
    }

    private record Lookup(ToolRunner tools) implements ToolCallback {
        @Override
        public ToolDefinition getToolDefinition() {
            return ToolDefinition.builder()
                    .name(TestTool.LOOKUP.toolName())
                    .description(TestTool.LOOKUP.description())
                    .inputSchema(TestTool.LOOKUP.parameters().toString())
                    .build();
        }

        @Override
        public String call(String arguments) {
            try {
                return tools.run(TestTool.LOOKUP.toolName(), arguments);
            } catch (RuntimeException e) {
                // As Spring AI's own callbacks for methods and functions do.
                throw new ToolExecutionException(getToolDefinition(), e);
            }
        }
    }

    @Override
    public String create(Scope scope) {
        return UUID.randomUUID().toString();
    }

    @Override
    public Optional<SavedSession> read(Scope scope, String sessionId) {
        return Optional.of(SavedSession.of(memory.get(sessionId).stream()
                .flatMap(message -> SpringMessages.read(message).stream())
                .toList()));
    }

    @Override
    public void delete(Scope scope, String sessionId) {
        memory.clear(sessionId);
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        ChatClient.ChatClientRequestSpec request = client.prompt()
                .messages(new UserMessage(prompt))
                .advisors(advisor -> advisor.param(ChatMemory.CONVERSATION_ID, sessionId));
        if (!streams) {
            return end(Stream.ofNullable(request.call().chatResponse()).toList());
        }
        return turns.await(
                scope,
                sessionId,
                end -> request.stream()
                        .chatResponse()
                        .collectList()
                        .map(ChatClientRuntime::end)
                        .subscribe(end::complete, end::completeExceptionally)::dispose);
    }

    @Override
    public void cancel(Scope scope, String sessionId) {
        turns.cancel(scope, sessionId);
    }

    private static TurnEnd end(List<ChatResponse> pieces) {
        List<Generation> generations =
                pieces.stream().flatMap(piece -> piece.getResults().stream()).toList();
        boolean cutOff = generations.stream()
                .map(generation -> generation.getMetadata().getFinishReason())
                .anyMatch(reason -> CUT_OFF.stream().anyMatch(known -> known.equalsIgnoreCase(reason)));
        return cutOff
                ? TurnEnd.of(Outcome.INCOMPLETE)
                : TurnEnd.completed(generations.stream()
                        .map(generation ->
                                Objects.toString(generation.getOutput().getText(), ""))
                        .collect(Collectors.joining()));
    }
}
