package dev.turnproof.tck.runtime;

import java.net.URI;
import java.util.Locale;

/** The providers whose APIs the scripted model speaks. {@code toString()} is the spelling in the pipe protocol. */
public enum ModelApi {
    /** Chat Completions and Responses. */
    OPENAI,
    ANTHROPIC,
    GEMINI;

    /** OpenAI's SDKs take a base URL with the API's version, and the others add the version themselves. */
    public URI baseUrl(URI openAi) {
        return this == OPENAI ? openAi : URI.create(openAi.toString().replaceFirst("/v1$", ""));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
