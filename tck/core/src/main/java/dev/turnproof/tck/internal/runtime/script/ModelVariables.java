package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.tck.runtime.ModelApi;
import java.net.URI;
import java.util.Map;

/** The environment variables by which the providers' SDKs find a model, with no line of configuration. */
public final class ModelVariables {
    private static final String KEY = "turnproof-dummy-key";

    private ModelVariables() {}

    /** The keys replace any real ones that a process would inherit. */
    public static Map<String, String> of(URI modelUrl) {
        return Map.of(
                "OPENAI_BASE_URL",
                ModelApi.OPENAI.baseUrl(modelUrl).toString(),
                "OPENAI_API_BASE",
                modelUrl.toString(),
                "ANTHROPIC_BASE_URL",
                ModelApi.ANTHROPIC.baseUrl(modelUrl).toString(),
                "GOOGLE_GEMINI_BASE_URL",
                ModelApi.GEMINI.baseUrl(modelUrl).toString(),
                "OPENAI_API_KEY",
                KEY,
                "ANTHROPIC_API_KEY",
                KEY,
                "GEMINI_API_KEY",
                KEY,
                "GOOGLE_API_KEY",
                KEY,
                "GOOGLE_GENERATIVE_AI_API_KEY",
                KEY);
    }
}
