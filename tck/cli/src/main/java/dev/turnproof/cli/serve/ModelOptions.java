package dev.turnproof.cli.serve;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.demo.Demo;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.openai.OpenAiModel;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.runtime.script.RemoteTools;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the served model. */
final class ModelOptions {

    /** Not a provider's own variable, whose key would then go to whatever address was given. */
    private static final String KEY_VARIABLE = "TURNPROOF_MODEL_API_KEY";

    @Option(
            names = "--model-url",
            paramLabel = "URL",
            description = "An OpenAI-compatible base URL, such as http://localhost:11434/v1. Its key is read from "
                    + KEY_VARIABLE + ". Default: the scripted demo model.")
    private @Nullable URI url;

    @Option(names = "--model", paramLabel = "NAME", description = "The model to ask for at that URL.")
    private @Nullable String name;

    @Option(
            names = "--context-window",
            paramLabel = "TOKENS",
            description = "The model's window. History is compacted before it is full. Default: 128000.")
    private @Nullable Integer contextWindow;

    @Option(
            names = "--test-tools",
            description = "Offer the kit's tools, which are served at --model-url, for check --url --test-tools.")
    private boolean testTools;

    EngineBuilder engine() {
        if ((url == null) != (name == null || name.isBlank())) {
            throw new CannotRunException("--model-url and --model go together, and one of them is missing.");
        }
        if (testTools && url == null) {
            throw new CannotRunException("--test-tools needs --model-url.");
        }
        try {
            EngineBuilder engine = url == null ? Demo.builder() : real(url);
            return contextWindow == null ? engine : engine.contextWindow(contextWindow);
        } catch (IllegalArgumentException e) {
            throw new CannotRunException("The model cannot be used: " + e.getMessage());
        }
    }

    private EngineBuilder real(URI at) {
        Optional<String> key = Optional.ofNullable(System.getenv(KEY_VARIABLE))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
        Model client = OpenAiModel.at(at).build();
        EngineBuilder engine = testTools
                ? ReferenceRuntime.builder(client, new RemoteTools(Http.CLIENT, Paths.resolve(at, "")))
                : Demo.withTools(Engine.builder(client));
        return engine.modelName(modelName()).credentials((scope, model) -> key);
    }

    String description() {
        return url == null ? "the scripted demo model" : "the model " + modelName();
    }

    /** What the demo page shows of the model. */
    JsonObject info() {
        return JsonObject.EMPTY
                .with("model", modelName())
                .with("scripted", url == null)
                .with("suggestions", url == null ? JsonArray.of(Demo.PROMPTS, Json::of) : JsonArray.EMPTY);
    }

    private String modelName() {
        return Objects.requireNonNullElse(name, Demo.MODEL_NAME);
    }
}
