package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.stock.Stock.LANGCHAIN4J_MEMORY;
import static dev.turnproof.bridge.matrix.stock.Stock.SERVICE_BLOCKING;
import static dev.turnproof.bridge.matrix.stock.Stock.SERVICE_STREAMING;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageType;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** What the kit reports of LangChain4j, shown without the kit. */
public class LangChain4jFindingsTest {
    /** The service that LangChain4j implements. */
    public interface Assistant {
        String chat(String prompt);

        TokenStream stream(String prompt);
    }

    private final ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);

    @Finding(
            title = "Simultaneous turns on one memory interleave",
            note =
                    "Nothing claims the memory for a turn, so one turn's prompt can land between another's tool call and its result.",
            documented = "LangChain4j's documentation warns against concurrent calls with the same memory id.",
            rules = {"REV-101", "REV-104"},
            on = {SERVICE_BLOCKING, SERVICE_STREAMING})
    void turnsInterleave() {
        Assistant other =
                service(() -> reply(AiMessage.from("b"), FinishReason.STOP)).build();

        service(() -> reply(AiMessage.from("a, after " + other.chat("second")), FinishReason.STOP))
                .build()
                .chat("first");

        assertThat(memory.messages())
                .extracting(ChatMessage::type)
                .containsExactly(ChatMessageType.USER, ChatMessageType.USER, ChatMessageType.AI, ChatMessageType.AI);
    }

    @Finding(
            title = "A turn under way writes its reply into a memory that was cleared",
            note = "The deleted conversation then exists again, with that reply in it.",
            rules = "REV-108",
            on = {SERVICE_BLOCKING, SERVICE_STREAMING})
    void replyOutlivesClear() {
        service(() -> {
                    memory.clear();
                    return reply(AiMessage.from("late"), FinishReason.STOP);
                })
                .build()
                .chat("question");

        assertThat(memory.messages()).containsExactly(AiMessage.from("late"));
    }

    @Finding(
            title = "A stream that breaks off is reported as a complete response",
            note =
                    "With the OpenAI client, a body that ends without a finish reason leads to `onCompleteResponse`, and the half reply is saved. Only the null finish reason shows it.",
            rules = {"TERM-103", "TERM-190"},
            stories = "drops in mid-reply",
            on = SERVICE_STREAMING)
    void brokenStreamCompletes() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write("data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":\"Half\"}}]}\n\n"
                            .getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
        try {
            var model = OpenAiStreamingChatModel.builder()
                    .baseUrl("http://localhost:" + server.getAddress().getPort())
                    .modelName("any")
                    .build();
            var done = new CompletableFuture<ChatResponse>();
            AiServices.builder(Assistant.class).streamingChatModel(model).chatMemory(memory).build().stream("question")
                    .onCompleteResponse(done::complete)
                    .onError(done::completeExceptionally)
                    .start();

            assertThat(done.join().finishReason()).isNull();
            assertThat(memory.messages()).endsWith(AiMessage.from("Half"));
        } finally {
            server.stop(0);
        }
    }

    @Finding(
            title = "A tool call runs although the token limit cut its reply short",
            note = "The finish reason of a reply with tool calls is not read.",
            rules = "TERM-106",
            on = {SERVICE_BLOCKING, SERVICE_STREAMING})
    void truncatedCallRuns() {
        var call = ToolExecutionRequest.builder()
                .id("c1")
                .name("pay")
                .arguments("{}")
                .build();
        var replies = List.of(
                        reply(AiMessage.from(call), FinishReason.LENGTH),
                        reply(AiMessage.from("done"), FinishReason.STOP))
                .iterator();
        var runs = new AtomicInteger();

        service(replies::next)
                .tools(Map.of(
                        ToolSpecification.builder().name("pay").build(),
                        (request, id) -> "run " + runs.incrementAndGet()))
                .build()
                .chat("question");

        assertThat(runs).hasValue(1);
    }

    @Finding(
            title = "An empty reply counts as an answer",
            note = "The caller has to check for it.",
            rules = "TERM-107",
            on = {SERVICE_BLOCKING, SERVICE_STREAMING})
    void emptyReplySucceeds() {
        assertThat(service(() -> reply(AiMessage.from(""), FinishReason.STOP))
                        .build()
                        .chat("question"))
                .isEmpty();
    }

    @Finding(
            title = "The window drops the prompt of a long turn",
            note = "The window counts tool calls and results too, so the model is asked to go on without the question.",
            rules = "HIST-116",
            on = {SERVICE_BLOCKING, SERVICE_STREAMING})
    void longTurnLosesItsPrompt() {
        memory.add(UserMessage.from("question"));
        for (int step = 0; step < 5; step++) {
            var call = ToolExecutionRequest.builder()
                    .id("call" + step)
                    .name("lookup")
                    .arguments("{}")
                    .build();
            memory.add(AiMessage.from(call));
            memory.add(ToolExecutionResultMessage.from(call, "found"));
        }

        assertThat(memory.messages()).extracting(ChatMessage::type).doesNotContain(ChatMessageType.USER);
    }

    @Finding(
            title = "The in-memory store shares its lists with its callers",
            note =
                    "It keeps the list that it is given and hands the same one out. `MessageWindowChatMemory` copies it, so only direct callers are affected.",
            rules = {"HIST-308", "HIST-309"},
            on = LANGCHAIN4J_MEMORY)
    void listsAreShared() {
        var store = new InMemoryChatMemoryStore();
        var given = new ArrayList<ChatMessage>(List.of(UserMessage.from("a")));

        store.updateMessages("id", given);

        assertThat(store.getMessages("id")).isSameAs(given);
    }

    private AiServices<Assistant> service(Supplier<ChatResponse> replies) {
        return AiServices.builder(Assistant.class).chatMemory(memory).chatModel(new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                return replies.get();
            }
        });
    }

    private static ChatResponse reply(AiMessage message, FinishReason reason) {
        return ChatResponse.builder().aiMessage(message).finishReason(reason).build();
    }
}
