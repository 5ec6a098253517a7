package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.runtime.script.ScriptEndpoint;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.ToolRunner;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The setup of a subject's own runtime. Its instances stay open from rule to rule, while model and tools change. */
final class ScriptedSetup implements RuntimeSetup, Subject.Resource {
    private final Storage storage;
    private final SkippingClock clock = new SkippingClock();
    private volatile Model model = new ScriptedModel();
    private volatile ToolRunner tools = new ScriptedTools();
    private @Nullable ScriptEndpoint endpoint;

    ScriptedSetup(Storage storage) {
        this.storage = storage;
    }

    void play(Model model, ToolRunner tools) {
        this.model = model;
        this.tools = tools;
    }

    synchronized List<String> unknownRequests() {
        return endpoint == null ? List.of() : endpoint.unknownRequests();
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public synchronized URI modelUrl() {
        if (endpoint == null) {
            endpoint = new ScriptEndpoint(model(), tools());
        }
        return endpoint.url();
    }

    @Override
    public Model model() {
        return (request, deltas, cancellation) -> model.generate(request, deltas, cancellation);
    }

    @Override
    public ToolRunner tools() {
        return (tool, arguments, cancellation) -> tools.run(tool, arguments, cancellation);
    }

    @Override
    public SkippingClock clock() {
        return clock;
    }

    @Override
    public synchronized void close() {
        if (endpoint != null) {
            endpoint.close();
        }
    }
}
