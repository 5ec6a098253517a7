package dev.turnproof.tck.http.internal.agui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.http.internal.agent.AgentAddress;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.runtime.TurnEnd;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the driver sends, seen from a server that answers with fixed events. */
class AgUiRuntimeTest {
    private static final Scope SCOPE = new Scope("acme");

    private final List<JsonObject> inputs = new CopyOnWriteArrayList<>();
    private final Deque<String> streams = new ArrayDeque<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final AgUiRuntime driver = new AgUiRuntime(
            new AgentAddress(
                    URI.create("http://127.0.0.1:" + server.getAddress().getPort()), scope -> Optional.empty()),
            new AgUiThreads(),
            new ScriptedTools(),
            () -> {});

    AgUiRuntimeTest() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                inputs.add(JsonObject.parse(exchange.getRequestBody().readAllBytes()));
                exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
                exchange.sendResponseHeaders(200, 0);
                for (Json event : Json.parse(streams.remove().replace('\'', '"'))
                        .asArray()
                        .items()) {
                    exchange.getResponseBody().write(("data: " + event + "\n\n").getBytes(StandardCharsets.UTF_8));
                }
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void oneResumeAnswersEveryOpenInterruptAsItsSchemaAsks() {
        streams.add("""
                [{'type': 'STATE_SNAPSHOT', 'snapshot': {'step': 2}},
                 {'type': 'RUN_FINISHED', 'outcome': {'type': 'interrupt', 'interrupts': [
                   {'id': 'a', 'reason': 'confirmation'},
                   {'id': 'b', 'responseSchema': {'type': 'object', 'properties': {'ok': {'type': 'boolean'}}}},
                   {'id': 'c', 'responseSchema': {'type': 'string'}}]}}]""");
        streams.add("""
                [{'type': 'MESSAGES_SNAPSHOT', 'messages': [{'id': 'm', 'role': 'assistant', 'content': 'Done'}]},
                 {'type': 'RUN_FINISHED'}]""");

        assertThat(driver.send(SCOPE, "t", "pay", null).questionId()).isEqualTo("a");
        assertThat(driver.answer(SCOPE, "t", "a", Answer.APPROVE).questionId()).isEqualTo("b");
        assertThat(driver.answer(SCOPE, "t", "b", Answer.DENY).questionId()).isEqualTo("c");
        assertThat(driver.answer(SCOPE, "t", "c", Answer.of("Oslo"))).isEqualTo(TurnEnd.completed("Done"));

        assertThat(inputs).hasSize(2);
        assertThat(inputs.get(1).array("resume").mapObjects(entry -> String.valueOf(entry.get("payload"))))
                .containsExactly("true", "{\"ok\":false}", "\"Oslo\"");
        assertThat(inputs.get(1).object("state").integer("step")).isEqualTo(2);
    }

    @Test
    void aSilentSuccessIsADenialOrAResumeThatCameTooLate() {
        streams.add("[{'type': 'RUN_FINISHED', 'outcome': {'type': 'interrupt', 'interrupts': [{'id': 'a'}]}}]");
        streams.addAll(Collections.nCopies(2, "[{'type': 'RUN_FINISHED'}]"));
        driver.send(SCOPE, "t", "pay", null);

        assertThat(driver.answer(SCOPE, "t", "a", Answer.DENY).outcome()).isEqualTo(Outcome.DENIED);
        assertThatThrownBy(() -> driver.answer(SCOPE, "t", "a", Answer.APPROVE)).hasMessageContaining("nothing to say");
    }

    @Test
    void aStreamWithoutAnEndingOrWithALateErrorIsNoSuccess() {
        streams.add("[{'type': 'TEXT_MESSAGE_CHUNK', 'messageId': 'm', 'delta': 'Half'}]");
        streams.add("[{'type': 'RUN_FINISHED'}, {'type': 'RUN_ERROR', 'message': 'not saved'}]");

        assertThatThrownBy(() -> driver.send(SCOPE, "t", "one", null)).hasMessageContaining("neither");
        assertThatThrownBy(() -> driver.send(SCOPE, "t", "two", null)).hasMessageContaining("not saved");
    }
}
