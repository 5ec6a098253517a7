package dev.turnproof.engine.model.openai;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.wireMockConfig;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.stubbing.Scenario;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** WireMock playing a provider. JSON in these tests is written with single quotes. */
final class Provider {
    static final ModelRequest HELLO = ModelRequest.of("m", List.of(Message.user("Hello")));
    static final HttpClient CLIENT = HttpClient.newHttpClient();
    static final String DONE = "[DONE]";
    private static final WireMockServer SERVER =
            new WireMockServer(wireMockConfig().bindAddress("127.0.0.1").dynamicPort());

    static {
        SERVER.start();
    }

    final List<String> deltas = new ArrayList<>();

    /** Gives the responses in order, and the last one from then on. */
    Provider(ResponseDefinitionBuilder... responses) {
        SERVER.resetAll();
        for (int i = 0; i < responses.length; i++) {
            SERVER.stubFor(post("/v1/chat/completions")
                    .inScenario("attempts")
                    .whenScenarioStateIs(i == 0 ? Scenario.STARTED : "" + i)
                    .willSetStateTo(
                            responses.length == 1 ? Scenario.STARTED : "" + Math.min(i + 1, responses.length - 1))
                    .willReturn(responses[i]));
        }
    }

    static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    static String delta(String fields) {
        return "{'object':'chat.completion.chunk','choices':[{'index':0,'delta':{" + fields
                + "},'finish_reason':null}]}";
    }

    static String text(String text) {
        return delta("'content':'" + text + "'");
    }

    static String finish(String reason) {
        return "{'choices':[{'index':0,'delta':{},'finish_reason':'" + reason + "'}]}";
    }

    static String frames(String... data) {
        return Stream.of(data).map(frame -> "data: " + json(frame) + "\n\n").collect(Collectors.joining());
    }

    static ResponseDefinitionBuilder stream(String... data) {
        return aResponse().withHeader("Content-Type", "text/event-stream").withBody(frames(data));
    }

    static ResponseDefinitionBuilder status(int status, String body) {
        return aResponse()
                .withStatus(status)
                .withHeader("Content-Type", "application/json")
                .withBody(json(body));
    }

    OpenAiModel model() {
        return OpenAiModel.at(URI.create("http://127.0.0.1:" + SERVER.port() + "/v1/"))
                .httpClient(CLIENT)
                .retryDelay(Duration.ZERO)
                .build();
    }

    ModelReply generate(ModelRequest request) {
        return model().generate(request, deltas::add, new Cancellation());
    }

    ModelException failure(ModelRequest request) {
        return catchThrowableOfType(ModelException.class, () -> generate(request));
    }

    List<LoggedRequest> requests() {
        return SERVER.getAllServeEvents().stream()
                .map(event -> event.getRequest())
                .toList();
    }

    /** The messages of the latest request. */
    JsonArray sentMessages() {
        return sent().array("messages");
    }

    /** The latest request. */
    JsonObject sent() {
        return JsonObject.parse(requests().get(0).getBody());
    }
}
