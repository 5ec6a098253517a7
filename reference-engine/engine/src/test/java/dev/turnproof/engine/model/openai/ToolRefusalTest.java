package dev.turnproof.engine.model.openai;

import static dev.turnproof.engine.model.openai.Provider.finish;
import static dev.turnproof.engine.model.openai.Provider.status;
import static dev.turnproof.engine.model.openai.Provider.stream;
import static dev.turnproof.engine.model.openai.Provider.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.ExpectedWarnings;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.demo.Demo;
import dev.turnproof.engine.tool.Tool;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(ExpectedWarnings.class)
class ToolRefusalTest {

    private static final String OLLAMA = "registry.ollama.ai/library/gemma3:4b does not support tools";
    private static final String OPENAI =
            "Function tools with reasoning_effort are not supported for gpt-5.4 in /v1/chat/completions.";
    private static final Tool OWN = Tool.of("refund", "", JsonObject.EMPTY, (arguments, context) -> "done");

    @ParameterizedTest
    @CsvSource({
        "400," + OLLAMA,
        "400," + OPENAI,
        "400,\\\"auto\\\" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set",
        "500,tools param requires --jinja flag"
    })
    void plainChatWorksWithTheBuiltInTools(int status, String message, @TempDir Path state) {
        Provider provider = refusing(status, message);

        TurnResult result =
                turn(Demo.withTools(engineOn(provider)).stateRoot(state).reasoningEffort("high"));

        assertThat(result.text()).isEqualTo("ok");
        assertThat(provider.sent().has("tools")).isFalse();
        assertThat(provider.sent().string("reasoning_effort")).isEqualTo("high");
    }

    @ParameterizedTest
    @CsvSource({OLLAMA, OPENAI})
    void neitherAProgramsOwnToolNorItsEffortIsDropped(String message) {
        Provider provider = refusing(400, message);

        assertThat(turn(engineOn(provider).tool(OWN).reasoningEffort("high")).failure())
                .isEqualTo(FailureCode.REQUEST.failure());
        assertThat(provider.requests()).hasSize(1);
    }

    @Test
    void ownToolGoesBeforeReasoningThatNobodyAskedFor() {
        Provider provider = refusing(400, OPENAI);

        assertThat(turn(engineOn(provider).tool(OWN)).text()).isEqualTo("ok");
        assertThat(provider.sent().array("tools").toString()).contains("refund");
        assertThat(provider.sent().string("reasoning_effort")).isEqualTo("none");
    }

    private static Provider refusing(int status, String message) {
        return new Provider(
                status(status, "{'error':{'message':'" + message + "'}}"), stream(text("ok"), finish("stop")));
    }

    private static EngineBuilder engineOn(Provider provider) {
        return Engine.builder(provider.model()).store(new MemoryStore());
    }

    private static TurnResult turn(EngineBuilder builder) {
        try (Engine engine = builder.build()) {
            ScopedEngine scoped = engine.scope(new Scope("acme"));
            return scoped.turns().submit(scoped.sessions().create("s").id(), "Hello");
        }
    }
}
