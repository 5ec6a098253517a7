package dev.turnproof.tck.http.subject;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.client.ApiException;
import dev.turnproof.client.EngineClient;
import dev.turnproof.client.UnreachableException;
import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.runtime.script.ScriptEndpoint;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.ToolRunner;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;

/** A server that somebody else runs, and has pointed at the address where the kit will serve its scripted model. */
public final class RemoteServer implements ServerFixture {

    private static final Duration FIRST_TURN = Duration.ofSeconds(30);

    private final URI uri;
    private final List<String> tokens;
    private final InetSocketAddress modelAddress;
    private final boolean hasTestTools;
    private final Map<Scope, String> assigned = new ConcurrentHashMap<>();
    private volatile Model model = new ScriptedModel();
    private volatile ToolRunner tools = new ScriptedTools();
    private @Nullable ScriptEndpoint endpoint;

    /** The two tokens are of different scopes. The kit deletes the sessions that it makes there, and reads no other. */
    public RemoteServer(
            URI uri, String token, String otherToken, InetSocketAddress modelAddress, boolean hasTestTools) {
        this.uri = uri;
        this.tokens = List.of(token, otherToken);
        this.modelAddress = modelAddress;
        this.hasTestTools = hasTestTools;
    }

    @Override
    public Claims claims() {
        return Claims.of(Capability.CONCURRENT);
    }

    @Override
    public Set<Feature> features() {
        return hasTestTools ? EnumSet.allOf(Feature.class) : ServerFixture.super.features();
    }

    @Override
    public Storage provision(Storage storage) {
        var firstModel = new ScriptedModel();
        model = firstModel;
        try {
            var opened = new ScriptEndpoint(
                    (request, deltas, cancellation) -> model.generate(request, deltas, cancellation),
                    (tool, arguments, cancellation) -> tools.run(tool, arguments, cancellation),
                    modelAddress);
            endpoint = opened;
            tryOneTurn(firstModel, opened.url());
        } catch (ApiException | UnreachableException | JsonException | UncheckedIOException e) {
            release(storage);
            throw new CannotRunException("The server at " + uri + " cannot be checked: " + e.getMessage());
        } catch (CannotRunException e) {
            release(storage);
            throw e;
        }
        return storage.with("token", tokens.get(0)).with("otherToken", tokens.get(1));
    }

    /** A server that calls another model would break every rule, at its owner's cost, for no fault of its own. */
    private void tryOneTurn(ScriptedModel scripted, URI modelUrl) {
        client(tokens.get(1)).sessions().page(CatalogQuery.first(1));
        EngineClient client = client(tokens.get(0));
        String id = client.sessions().create("Turnproof").id();
        try {
            RunRef run = client.runs().send(id, "Say hello.");
            Awaitility.await()
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .atMost(FIRST_TURN)
                    .until(() -> !scripted.calls().isEmpty()
                            || client.runs().events(run, 0).closed());
        } catch (ConditionTimeoutException e) {
            // The model was not called, which is reported below.
        } finally {
            client.sessions().delete(id);
        }
        if (scripted.calls().isEmpty()) {
            throw new CannotRunException(
                    "The server at " + uri + " did not call the kit's scripted model. Start it with " + modelUrl
                            + " as its OpenAI-compatible base URL.");
        }
    }

    private EngineClient client(String token) {
        return EngineClient.builder(uri, () -> token)
                .httpClient(Http.CLIENT)
                .patience(Duration.ZERO)
                .build();
    }

    /** A rule makes at most two scopes, one after the other, so they get different tokens. */
    @Override
    public void createScope(Storage storage, Scope scope) {
        assigned.put(scope, tokens.get(assigned.size() % tokens.size()));
    }

    @Override
    public String token(Storage storage, Scope scope) {
        return Objects.requireNonNull(assigned.get(scope), "the scope is not one of this check's");
    }

    @Override
    public RunningServer start(RuntimeSetup setup) {
        model = setup.model();
        tools = setup.tools();
        return new RunningServer(uri, () -> {});
    }

    @Override
    public void release(Storage storage) {
        if (endpoint != null) {
            endpoint.close();
            endpoint = null;
        }
    }
}
