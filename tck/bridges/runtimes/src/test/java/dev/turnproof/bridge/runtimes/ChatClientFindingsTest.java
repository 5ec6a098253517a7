package dev.turnproof.bridge.runtimes;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.annotation.Tool;

/** The findings on {@code ChatClient}, shown with Spring AI and a server of canned replies alone. */
class ChatClientFindingsTest {
    private final Queue<String> replies = new ConcurrentLinkedQueue<>();
    private final List<String> runs = new CopyOnWriteArrayList<>();
    private final HttpServer provider =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ChatClient client;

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
        return "paid";
    }

    @Test
    void aToolRunsFromAReplyThatWasCutAtTheTokenLimit() {
        replies.add(completion("'finish_reason':'length','message':{'role':'assistant','tool_calls':"
                + "[{'id':'1','type':'function','function':{'name':'pay','arguments':'{}'}}]}"));
        replies.add(completion("'finish_reason':'stop','message':{'role':'assistant','content':'Done'}"));

        assertThat(client.prompt("Pay").tools(this).call().content()).isEqualTo("Done");
        assertThat(runs).containsExactly("pay");
    }

    @Test
    void aStreamThatEndsWithoutAFinishReasonCompletes() {
        replies.add(
                "data: " + completion("'finish_reason':null,'delta':{'role':'assistant','content':'Half a'}") + "\n\n");

        assertThat(client.prompt("Write").stream().content().collectList().block())
                .containsExactly("Half a");
    }

    private static String completion(String choice) {
        return "{'id':'c','created':1,'model':'m','choices':[{'index':0," + choice + "}]}";
    }
}
