package dev.turnproof.tck.runtime;

import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.fixture.Storage;
import java.net.URI;
import java.time.Clock;

/** What a runtime under test is built from. */
public interface RuntimeSetup {
    Storage storage();

    /** The base URL of the scripted model, which is OpenAI-compatible and takes any model name and key. */
    URI modelUrl();

    /** The same model's base URL as a provider's official SDK takes it. */
    default URI modelUrl(ModelApi api) {
        return api.baseUrl(modelUrl());
    }

    /** The same model, without HTTP where it is in this process. */
    Model model();

    /** What each of the runtime's tools calls to do its work. */
    ToolRunner tools();

    /** It jumps ahead after a kill, so a runtime that times its leases by it need not wait for them to lapse. */
    Clock clock();
}
