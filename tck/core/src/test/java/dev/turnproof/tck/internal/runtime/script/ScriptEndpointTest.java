package dev.turnproof.tck.internal.runtime.script;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.model.Usage;
import dev.turnproof.engine.model.openai.OpenAiModel;
import dev.turnproof.tck.runtime.TestTool;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ScriptEndpointTest {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    private final ScriptedModel model = new ScriptedModel();
    private final ScriptedTools tools = new ScriptedTools();
    private final ScriptEndpoint endpoint = new ScriptEndpoint(model, tools);
    private final Cancellation cancellation = new Cancellation();

    @AfterEach
    void close() {
        endpoint.close();
    }

    @Test
    void picksEachStepFromTheRequest() {
        model.on(
                "go",
                reply().text("Let me ", "look").call(TestTool.LOOKUP, "x"),
                reply().text("Half").cutOff(FinishReason.LENGTH));

        Message first = generate(Message.user("go")).message();
        ModelReply second = generate(
                Message.user("go"), first, Message.toolResult(first.toolCalls().get(0), "r"));

        assertThat(first)
                .isEqualTo(Message.assistant(
                        "Let me look",
                        List.of(new ToolCall(first.toolCalls().get(0).id(), "lookup", "{\"query\":\"x\"}"))));
        assertThat(second).isEqualTo(new ModelReply(Message.assistant("Half"), FinishReason.LENGTH, new Usage(9, 2)));
        assertThat(generate(Message.user("other")).message()).isEqualTo(Message.assistant("re: other"));
        assertThat(model.calls("go")).extracting(ModelCall::step).containsExactly(0, 1);
    }

    @ParameterizedTest
    @EnumSource(ModelFailure.class)
    void eachFailureArrivesAsItself(ModelFailure failure) {
        model.on("go", reply().fail(failure));

        assertThatThrownBy(() -> generate(Message.user("go")))
                .isInstanceOfSatisfying(
                        ModelException.class, e -> assertThat(e.failure()).isEqualTo(failure));
    }

    @Test
    void answersWholeWhenNotAskedToStream() throws Exception {
        String body = post("{\"messages\":[{\"role\":\"user\",\"content\":[{\"type\":\"text\",\"text\":\"hi\"}]}]}")
                .body();

        JsonObject choice =
                JsonObject.parse(body).array("choices").items().get(0).asObject();
        assertThat(choice.object("message").string("content")).isEqualTo("re: hi");
        assertThat(post("{}").statusCode()).isEqualTo(400);
    }

    @Test
    void aHeldReplyAndAHeldToolNoticeThatTheirCallerHungUp() throws Exception {
        var inModel = new Hold();
        var inTool = new Hold();
        model.on("go", reply().text("Half").hold(inModel));
        tools.hold("x", inTool);
        var call = new FutureTask<>(() -> generate(Message.user("go")));
        var run = new FutureTask<>(() -> remoteTools().run("lookup", TestTool.LOOKUP.arguments("x"), cancellation));
        new Thread(call).start();
        new Thread(run).start();
        inModel.reached().get();
        inTool.reached().get();

        cancellation.cancel();

        inModel.abandoned().get();
        inTool.abandoned().get();
        assertThatThrownBy(call::get).hasCauseInstanceOf(CancellationException.class);
        assertThatThrownBy(run::get).hasCauseInstanceOf(CancellationException.class);
    }

    @Test
    void aHeldReplyThatIsNotStreamedNoticesItToo() throws Exception {
        var hold = new Hold();
        model.on("go", reply().text("Half").hold(hold));
        var call = new FutureTask<>(() -> post("{\"messages\":[{\"role\":\"user\",\"content\":\"go\"}]}"));
        new Thread(call).start();
        hold.reached().get();

        call.cancel(true);

        assertThat(hold.abandoned()).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void runsToolsAndPassesOnTheirFailure() {
        tools.fail("bad");

        assertThat(remoteTools().run("lookup", TestTool.LOOKUP.arguments("é"))).isEqualTo("found: é");
        assertThatThrownBy(() -> remoteTools().run("lookup", "bad")).hasMessageContaining("as scripted");
        assertThat(tools.executions()).hasSize(2);
    }

    @Test
    void noIdRepeats() throws Exception {
        model.on("go", reply().call(TestTool.LOOKUP, "x"));
        String request = "{\"messages\":[{\"role\":\"user\",\"content\":\"go\"}]}";

        assertThat(Pattern.compile("(chatcmpl-|call_)\\w{24}")
                        .matcher(post(request).body() + post(request).body())
                        .results()
                        .map(MatchResult::group))
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    @Test
    void remembersWhatItDoesNotServe() throws Exception {
        var request = HttpRequest.newBuilder(URI.create(endpoint.url() + "/embeddings?key=secret"));

        assertThat(CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString())
                        .statusCode())
                .isEqualTo(404);
        assertThat(endpoint.unknownRequests()).containsExactly("GET /v1/embeddings");
    }

    private RemoteTools remoteTools() {
        return new RemoteTools(CLIENT, endpoint.url());
    }

    private ModelReply generate(Message... messages) {
        return OpenAiModel.at(endpoint.url())
                .httpClient(CLIENT)
                .maxRetries(0)
                .build()
                .generate(ModelRequest.of("m", List.of(messages)), delta -> {}, cancellation);
    }

    private HttpResponse<String> post(String body) throws Exception {
        return CLIENT.send(
                HttpRequest.newBuilder(URI.create(endpoint.url() + "/chat/completions"))
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
