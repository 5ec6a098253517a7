package dev.turnproof.tck.http.subject;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.client.ApiException;
import dev.turnproof.client.EngineClient;
import dev.turnproof.client.UnreachableException;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/**
 * A server of the reference engine's HTTP API in another process. The kit deletes the sessions that it makes there, and
 * reads no other.
 */
public final class RemoteServer extends HostedFixture implements ServerFixture {
    /** A server that somebody else runs, and has pointed at the model's address. The tokens are of different scopes. */
    public RemoteServer(
            URI uri, String token, String otherToken, InetSocketAddress modelAddress, boolean hasTestTools) {
        this(withTools(
                Deployment.at(uri.toString()).withTokens(token, otherToken).withModelAddress(modelAddress),
                hasTestTools));
    }

    /** @param deployment with the tokens of two scopes */
    public RemoteServer(Deployment deployment) {
        super(deployment);
        if (deployment.tokens().size() != 2) {
            throw new IllegalArgumentException("the deployment needs the tokens of two scopes");
        }
    }

    private static Deployment withTools(Deployment deployment, boolean hasTestTools) {
        return hasTestTools ? deployment.withTestTools() : deployment;
    }

    @Override
    public Set<Feature> features() {
        return deployment.hasTestTools() ? EnumSet.allOf(Feature.class) : ServerFixture.super.features();
    }

    @Override
    void meet(URI server) {
        var model = new ScriptedModel();
        host().play(model, new ScriptedTools());
        try {
            client(server, 1).sessions().page(CatalogQuery.first(1));
            tryOneTurn(client(server, 0), model);
        } catch (ApiException | UnreachableException | JsonException | UncheckedIOException e) {
            throw host().cannotBeChecked("cannot be checked: " + e.getMessage());
        }
        if (model.calls().isEmpty()) {
            throw host().ignoresTheModel("");
        }
    }

    private void tryOneTurn(EngineClient client, ScriptedModel model) {
        String id = client.sessions().create("Turnproof").id();
        try {
            RunRef run = client.runs().send(id, "Say hello.");
            Awaitility.await()
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .atMost(deployment.patience())
                    .until(() -> !model.calls().isEmpty()
                            || client.runs().events(run, 0).closed());
        } catch (ConditionTimeoutException e) {
            // The model was not called, which the caller reports.
        } finally {
            client.sessions().delete(id);
        }
    }

    private EngineClient client(URI server, int token) {
        return EngineClient.builder(server, () -> deployment.tokens().get(token))
                .httpClient(Http.CLIENT)
                .patience(Duration.ZERO)
                .build();
    }

    @Override
    public String token(Storage storage, Scope scope) {
        return host().token(scope)
                .orElseThrow(() -> new IllegalArgumentException("the scope is not one of this check's"));
    }

    @Override
    public RunningServer start(RuntimeSetup setup) {
        return new RunningServer(host().start(setup), host()::stop);
    }
}
