package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.stock.Stock.CLIENT_BLOCKING;
import static dev.turnproof.bridge.matrix.stock.Stock.CLIENT_STREAMING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.annotation.Tool;
import reactor.core.Disposable;

/** The findings on {@code ChatClient}, shown with Spring AI and a server of canned replies alone. */
public class ChatClientFindingsTest {
    private static final String CALL =
            "{'role':'assistant','tool_calls':[{'index':0,'id':'1','type':'function','function':{'name':'pay','arguments':'{}'}}]}";

    private final Queue<String> replies = new ConcurrentLinkedQueue<>();
    private final List<String> runs = new CopyOnWriteArrayList<>();
    private final HttpServer provider =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ChatMemory memory = MessageWindowChatMemory.builder().build();
    private final ChatClient client;
    private Runnable duringTool = () -> {};

    ChatClientFindingsTest() throws IOException {
        provider.createContext("/", exchange -> {
            try (exchange) {
                String reply = replies.remove().replace('\'', '"');
                exchange.getResponseHeaders()
                        .set("Content-Type", reply.startsWith("data:") ? "text/event-stream" : "application/json");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(reply.getBytes(StandardCharsets.UTF_8));
            }
        });
        provider.start();
        var options = OpenAiChatOptions.builder()
                .baseUrl("http://localhost:" + provider.getAddress().getPort())
                .apiKey("none")
                .model("m")
                .build();
        client = ChatClient.create(OpenAiChatModel.builder().options(options).build());
    }

    @AfterEach
    void stop() {
        provider.stop(0);
    }

    @Tool
    String pay() {
        runs.add("pay");
        duringTool.run();
        return "paid";
    }

    @Finding(
            title = "`ChatClient` runs a tool from a reply that was cut at the token limit",
            note = "The finish reason `length` does not keep the call from running.",
            rules = "TERM-106",
            on = {CLIENT_STREAMING, CLIENT_BLOCKING})
    void aToolRunsFromAReplyThatWasCutAtTheTokenLimit() {
        replies.add(completion("'finish_reason':'length','message':" + CALL));
        replies.add(saying("Done"));

        assertThat(client.prompt("Pay").tools(this).call().content()).isEqualTo("Done");
        assertThat(runs).containsExactly("pay");
    }

    @Finding(
            title = "A stream of `ChatClient` that ends without a finish reason completes",
            note = "The caller gets half a reply and no error.",
            rules = {"TERM-103", "TERM-190"},
            stories = "drops in mid-reply",
            on = CLIENT_STREAMING)
    void aStreamThatEndsWithoutAFinishReasonCompletes() {
        replies.add(
                "data: " + completion("'finish_reason':null,'delta':{'role':'assistant','content':'Half a'}") + "\n\n");

        assertThat(client.prompt("Write").stream().content().collectList().block())
                .containsExactly("Half a");
    }

    @Finding(
            title = "Simultaneous turns of `ChatClient` interleave",
            note = "Nothing claims the conversation for a turn, so a reply can land after another turn's.",
            rules = {"REV-101", "REV-104"},
            on = {CLIENT_STREAMING, CLIENT_BLOCKING})
    void simultaneousTurnsInterleave() {
        replies.addAll(List.of(calling(), saying("two"), saying("one")));
        duringTool = () -> send("second");
        send("first");

        assertThat(memory.get("id")).extracting(Message::getText).containsExactly("first", "second", "two", "one");
    }

    @Finding(
            title = "A turn of `ChatClient` writes its reply into a memory that was cleared",
            note = "The deleted conversation then exists again, with that reply in it.",
            rules = "REV-108",
            on = {CLIENT_STREAMING, CLIENT_BLOCKING})
    void aReplyOutlivesAClear() {
        replies.addAll(List.of(calling(), saying("late")));
        duringTool = () -> memory.clear("id");
        send("first");

        assertThat(memory.get("id")).extracting(Message::getText).containsExactly("late");
    }

    @Finding(
            title = "`ChatClient` takes an empty reply for the answer",
            note = "The caller has to check for it.",
            rules = "TERM-107",
            on = {CLIENT_STREAMING, CLIENT_BLOCKING})
    void anEmptyReplyIsTheAnswer() {
        replies.add(saying(""));

        assertThat(send("hello")).isEmpty();
    }

    @Finding(
            title = "A stream that is cancelled during a tool still calls the model again",
            note = "The request is sent, although nobody reads its reply.",
            rules = {"TERM-121", "TERM-122", "TERM-190"},
            stories = "Stop is pressed",
            on = CLIENT_STREAMING)
    void theModelIsCalledAfterACancel() {
        replies.add("data: " + completion("'finish_reason':'tool_calls','delta':" + CALL) + "\n\ndata: [DONE]\n\n");
        replies.add("data: [DONE]\n\n");
        var turn = new CompletableFuture<Disposable>();
        duringTool = () -> turn.join().dispose();
        turn.complete(client.prompt("Pay").tools(this).stream().content().subscribe());

        await().until(replies::isEmpty);
    }

    private String send(String prompt) {
        return client.prompt(prompt)
                .tools(this)
                .advisors(advisors -> advisors.advisors(
                                MessageChatMemoryAdvisor.builder(memory).build())
                        .param(ChatMemory.CONVERSATION_ID, "id"))
                .call()
                .content();
    }

    private static String calling() {
        return completion("'finish_reason':'tool_calls','message':" + CALL);
    }

    private static String saying(String text) {
        return completion("'finish_reason':'stop','message':{'role':'assistant','content':'" + text + "'}");
    }

    private static String completion(String choice) {
        return "{'id':'c','created':1,'model':'m','choices':[{'index':0," + choice + "}]}";
    }
}
