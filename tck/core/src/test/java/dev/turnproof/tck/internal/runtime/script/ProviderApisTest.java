package dev.turnproof.tck.internal.runtime.script;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.model.openai.OpenAiModel;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.script.provider.Reasoning;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The APIs and shapes on the wire. {@link ModelSdksCheck} puts them to real clients. */
@Timeout(60)
class ProviderApisTest {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();
    private static final String TEXT = "at  noon 🌧";

    private final ScriptedModel model = new ScriptedModel();
    private final ScriptEndpoint endpoint = new ScriptEndpoint(model, new ScriptedTools());

    /** Each API's spelling of a prompt with an image, a signed call and its result. */
    enum Sample {
        CHAT("/v1/chat/completions", "\"finish_reason\":\"stop\"", """
                {"stream": true, "messages": [
                  {"role": "user", "content": [{"type": "text", "text": "go"}, {"type": "image_url", "image_url": {}}]},
                  {"role": "assistant", "content": null, "tool_calls": [{"id": "c",
                    "function": {"name": "lookup", "arguments": "{\\"query\\":\\"x\\"}"},
                    "extra_content": {"google": {"thought_signature": "sig"}}}]},
                  {"role": "tool", "tool_call_id": "c", "content": "r"}]}"""),
        RESPONSES("/v1/responses", "event: response.completed", """
                {"stream": true, "input": [
                  {"role": "user", "content": [{"type": "input_text", "text": "go"}, {"type": "input_image"}]},
                  {"type": "reasoning", "id": "rs_1", "encrypted_content": "sig"},
                  {"type": "function_call", "call_id": "c", "name": "lookup", "arguments": "{\\"query\\":\\"x\\"}"},
                  {"type": "function_call_output", "call_id": "c", "output": "r"}]}"""),
        ANTHROPIC("/v1/messages", "event: message_stop", """
                {"stream": true, "messages": [
                  {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": "go"}]},
                  {"role": "assistant", "content": [
                    {"type": "thinking", "thinking": "Let me think about that.", "signature": "sig"},
                    {"type": "tool_use", "id": "c", "name": "lookup", "input": {"query": "x"}}]},
                  {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": "r"}]}]}"""),
        GEMINI("/v1beta/models/m:streamGenerateContent?alt=sse", "\"finishReason\":\"STOP\"", """
                {"contents": [
                  {"role": "user", "parts": [{"text": "go"}, {"inline_data": {}}]},
                  {"role": "model", "parts": [{"functionCall": {"name": "lookup", "args": {"query": "x"}}, "thoughtSignature": "sig"}]},
                  {"role": "model", "parts": [{"text": ""}]},
                  {"role": "user", "parts": [{"function_response": {"name": "lookup", "response": {"output": "r"}}}]}]}""");

        final String path;
        final String ending;
        final String body;

        Sample(String path, String ending, String body) {
            this.path = path;
            this.ending = ending;
            this.body = body;
        }
    }

    @AfterEach
    void close() {
        endpoint.close();
    }

    @ParameterizedTest
    @EnumSource
    void oneScriptAnswersEachApi(Sample api) throws Exception {
        model.on("go", reply(), reply().text(TEXT));

        assertThat(post(api.path, api.body).body()).contains(TEXT, api.ending);

        List<Message> seen = model.calls("go").get(0).history();
        assertThat(Dialogue.of(seen)).containsExactly("user: go", "call: lookup x", "result: r");
        assertThat(seen.get(2).toolCallId())
                .isEqualTo(seen.get(1).toolCalls().get(0).id());
        assertThat(Reasoning.signatureOf(seen.get(1))).contains("sig");
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenStreamHasNoEnding(Sample api) throws Exception {
        model.on("go", reply(), reply().text("Half", "Rest").shaped(StreamShape.BROKEN_OFF));
        assertThat(post(api.path, api.body).body()).contains("Half").doesNotContain("Rest", api.ending);

        model.on("go", reply(), reply().text(TEXT).shaped(StreamShape.RESET));
        assertThatThrownBy(() -> post(api.path, api.body)).isInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @EnumSource
    void eachShapeGivesTheReplyWhenItSaysSo(StreamShape shape) {
        model.setShape(shape);
        Model overHttp =
                OpenAiModel.at(endpoint.url()).httpClient(CLIENT).maxRetries(0).build();
        for (Model caller : List.of(model, overHttp)) {
            String prompt = "go " + (caller == overHttp);
            model.on(prompt, reply().text(TEXT).call(LOOKUP, "a 雨"));
            Supplier<Message> ask = () -> caller.generate(
                            ModelRequest.of("m", List.of(Message.user(prompt))), delta -> {}, new Cancellation())
                    .message();

            if (!shape.keepsReply()) {
                assertThatThrownBy(ask::get).isInstanceOf(ModelException.class);
            }
            if (shape == StreamShape.BROKEN_OFF || shape == StreamShape.RESET) {
                assertThatThrownBy(ask::get).isInstanceOf(ModelException.class);
            } else {
                assertThat(Dialogue.of(List.of(ask.get()))).containsExactly("assistant: " + TEXT, "call: lookup a 雨");
            }
        }
    }

    @Test
    void piecesAreAsSmallAsTheirShapeSays() {
        assertThat(StreamShape.LETTERS.pieces("a🌧")).containsExactly("a", "🌧");
        assertThat(StreamShape.BLANKS.pieces("at noon")).containsExactly("at", "", " ", "", "noon", "");
        assertThat(StreamShape.LETTERS.pieces("x".repeat(1_000))).hasSize(201).endsWith("x".repeat(800));
    }

    @Test
    void aResponseContinuesOnlyAStoredOne() throws Exception {
        String stored = JsonObject.parse(
                        post("/v1/responses", "{\"input\":\"one\"}").body())
                .string("id");
        String unstored = JsonObject.parse(post("/v1/responses", "{\"input\":\"one\",\"store\":false}")
                        .body())
                .string("id");
        String next = "{\"input\":\"two\",\"previous_response_id\":\"%s\"}";

        assertThat(post("/v1/responses", next.formatted(unstored)).statusCode()).isEqualTo(400);
        assertThat(post("/v1/responses", next.formatted(stored)).statusCode()).isEqualTo(200);
        assertThat(Dialogue.of(model.calls("two").get(0).history()))
                .containsExactly("user: one", "assistant: re: one", "user: two");
        assertThat(endpoint.unknownRequests())
                .singleElement()
                .asString()
                .contains("no response with the id " + unstored);
    }

    private HttpResponse<String> post(String path, String body) throws Exception {
        return CLIENT.send(
                HttpRequest.newBuilder(endpoint.url().resolve(path))
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
