package dev.turnproof.tck.internal.runtime.script;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ToolSpec;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.script.provider.Reasoning;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds conversations through real SDKs. It needs their packages, so only {@code tck/third-party/model-sdks/run} runs it. */
@Timeout(120)
class ModelSdksCheck {
    private static final String TEXT = "at  noon,\n在东京 🌧";
    private static final List<String> SUCCESSES = List.of("stop", "completed", "end_turn", "STOP");

    private final ScriptedModel model = new ScriptedModel();
    private final ScriptEndpoint endpoint = new ScriptEndpoint(model, new ScriptedTools());

    @AfterEach
    void close() {
        endpoint.close();
    }

    static Stream<Arguments> clients() {
        return Stream.of(
                        "chat",
                        "responses",
                        "chainedResponses",
                        "anthropic",
                        "gemini",
                        "agents",
                        "vercelOpenAi",
                        "vercelAnthropic",
                        "vercelGemini")
                .flatMap(client -> Stream.of(Arguments.of(client, false), Arguments.of(client, true)));
    }

    @ParameterizedTest
    @MethodSource("clients")
    void understandsEveryReply(String client, boolean streams) throws Exception {
        var conversations = new LinkedHashMap<String, List<String>>();
        List<StreamShape> whole =
                Stream.of(StreamShape.values()).filter(StreamShape::keepsReply).toList();
        for (StreamShape shape : whole) {
            Reply calls = reply().text("Let me ", "see")
                    .call(LOOKUP, "雨")
                    .call(LOOKUP, "a b")
                    .reasoned(signature(shape));
            model.on("look at " + shape, calls.shaped(shape), reply().text(TEXT).shaped(shape));
            model.on("next " + shape, reply().text(TEXT).reasoned().shaped(shape));
            conversations.put(shape.toString(), List.of("look at " + shape, "next " + shape));
        }
        var hold = new Hold();
        var unused = hold.reached()
                .thenRunAsync(hold::release, CompletableFuture.delayedExecutor(700, TimeUnit.MILLISECONDS));
        Map<String, Reply> single = Map.of(
                "held", reply().text("Half").hold(hold).text(" done"),
                "cut", reply().text("Half").cutOff(FinishReason.LENGTH),
                "refused", reply().fail(ModelFailure.AUTHENTICATION),
                "fails late", reply().text("Half").fail(ModelFailure.REQUEST),
                "broken off", reply().text(TEXT).shaped(StreamShape.BROKEN_OFF),
                "reset", reply().text(TEXT).shaped(StreamShape.RESET),
                "fails once", reply().text(TEXT).shaped(StreamShape.FAILS_ONCE));
        single.forEach(model::on);
        single.keySet().forEach(prompt -> conversations.put(prompt, List.of(prompt)));

        Map<String, JsonObject> ends = talk(client, streams, conversations);

        for (StreamShape shape : whole) {
            expectSuccess(ends, shape.toString(), TEXT);
            assertThat(Dialogue.of(model.calls("next " + shape).get(0).history()))
                    .containsExactly(
                            "user: look at " + shape,
                            "assistant: Let me see",
                            "call: lookup 雨",
                            "call: lookup a b",
                            "result: found: 雨",
                            "result: found: a b",
                            "assistant: " + TEXT,
                            "user: next " + shape);
            ModelCall second = model.calls("look at " + shape).get(1);
            assertThat(Reasoning.signatureOf(second.history().get(1)))
                    .as("%s", shape)
                    .contains(signature(shape));
            assertThat(second.request().tools()).extracting(ToolSpec::name).containsExactly("lookup");
            assertThat(second.request().messages().get(0)).isEqualTo(Message.system("Be brief."));
        }
        expectSuccess(ends, "held", "Half done");
        // Google's SDK retries only when told to, and the Agents SDK has no result for a cut reply.
        if (!client.equals("gemini")) {
            expectSuccess(ends, "fails once", TEXT);
        }
        if (!client.equals("agents")) {
            assertThat(ends.get("cut").string("finish"))
                    .as("%s", ends.get("cut"))
                    .isIn("length", "max_output_tokens", "max_tokens", "MAX_TOKENS");
        }
        for (String failure : List.of("refused", "fails late", "broken off", "reset")) {
            assertThat(ends.get(failure).string("finish"))
                    .as("%s: %s", failure, ends.get(failure))
                    .isNotIn(SUCCESSES);
        }
        assertThat(endpoint.unknownRequests()).isEmpty();
    }

    @Test
    void eachSdkListsTheModel() throws Exception {
        assertThat(node("models").strings()).containsExactly("scripted", "scripted", "models/scripted");
    }

    private static String signature(StreamShape shape) {
        return Base64.getEncoder().encodeToString(shape.name().getBytes(StandardCharsets.UTF_8));
    }

    private static void expectSuccess(Map<String, JsonObject> ends, String name, String text) {
        assertThat(ends.get(name).string("text")).as(name).isEqualTo(text);
        assertThat(ends.get(name).string("finish")).as(name).isIn(SUCCESSES);
    }

    private Map<String, JsonObject> talk(String client, boolean streams, Map<String, List<String>> conversations)
            throws Exception {
        JsonArray prompts = JsonArray.of(conversations.values(), conversation -> JsonArray.of(conversation, Json::of));
        Iterator<Json> ends = node(client, String.valueOf(streams), prompts.toString())
                .items()
                .iterator();
        var named = new HashMap<String, JsonObject>();
        conversations.keySet().forEach(name -> named.put(name, ends.next().asObject()));
        return named;
    }

    private JsonArray node(String... arguments) throws Exception {
        var command = new ArrayList<>(List.of("node", "--import", "../loopback.js", "talk.js"));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(new File("../third-party/model-sdks"))
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(ModelVariables.of(endpoint.url()));
        builder.environment().put("OPENAI_AGENTS_DISABLE_TRACING", "1");
        return Json.parse(builder.start().getInputStream().readAllBytes()).asArray();
    }
}
