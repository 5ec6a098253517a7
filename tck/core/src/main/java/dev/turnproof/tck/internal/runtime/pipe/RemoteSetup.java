package dev.turnproof.tck.internal.runtime.pipe;

import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.openai.OpenAiModel;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.runtime.script.RemoteTools;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.ToolRunner;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Clock;

/** In a child JVM: the parent's model and tools, over HTTP. */
record RemoteSetup(Storage storage, URI modelUrl, Clock clock) implements RuntimeSetup {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    @Override
    public Model model() {
        return OpenAiModel.at(modelUrl).httpClient(CLIENT).maxRetries(0).build();
    }

    @Override
    public ToolRunner tools() {
        return new RemoteTools(CLIENT, modelUrl);
    }
}
