package dev.turnproof.tck.http.subject;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Secrets;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.script.ScriptEndpoint;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.ToolRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Deployment} for one check: serves it the model, starts and ends its server, and hands out its tokens. */
final class ServerHost implements RuntimeSetup, AutoCloseable {
    private final Deployment deployment;
    private final Storage storage;
    private final ScriptEndpoint endpoint;
    private final Map<Scope, String> tokens = new ConcurrentHashMap<>();
    private volatile Model model = new ScriptedModel();
    private volatile ToolRunner tools = new ScriptedTools();
    private volatile Clock clock = Clock.systemUTC();
    private volatile @Nullable LaunchedServer launched;
    private volatile @Nullable RunningServer started;
    private volatile boolean outlivesItsCommand;
    private int scopes;

    ServerHost(Deployment deployment, Storage storage) {
        if (deployment.url().contains(Deployment.PORT) && deployment.command().isEmpty()) {
            throw new CannotRunException(Deployment.PORT + " in the URL needs a command that launches the server.");
        }
        this.deployment = deployment;
        this.storage = storage;
        try {
            endpoint = new ScriptEndpoint(model(), tools(), deployment.modelAddress());
        } catch (UncheckedIOException e) {
            throw new CannotRunException("The server cannot be checked: " + e.getMessage());
        }
    }

    void play(Model model, ToolRunner tools) {
        this.model = model;
        this.tools = tools;
    }

    /** Starts the server for a rule, unless it is up. */
    URI start(RuntimeSetup setup) {
        play(setup.model(), setup.tools());
        clock = setup.clock();
        return start();
    }

    URI start() {
        try {
            if (deployment.starter().isPresent()) {
                RunningServer server =
                        started != null ? started : deployment.starter().get().start(this);
                started = server;
                return server.uri();
            }
            return deployment.command().isPresent()
                    ? launch(deployment.command().get())
                    : URI.create(deployment.url());
        } catch (InterruptedException e) {
            throw Timing.abandoned();
        } catch (CannotRunException | Undecided e) {
            throw e;
        } catch (Exception e) {
            throw new CannotRunException("The server could not be started: " + Show.error(e));
        }
    }

    private URI launch(String command) throws IOException, InterruptedException {
        if (outlivesItsCommand) {
            throw Undecided.inconclusive("The server outlived the processes of its launch command, so the kit cannot"
                    + " restart it. Launch it in the foreground, or start it yourself and leave the command out.");
        }
        LaunchedServer server = launched;
        if (server == null || !server.accepts()) {
            kill();
            server = new LaunchedServer(deployment.url(), command, this);
            launched = server;
            server.awaitConnections(deployment.patience());
        }
        return server.uri();
    }

    void stop() {
        end(false);
    }

    void kill() {
        end(true);
    }

    private void end(boolean kills) {
        LaunchedServer process = launched;
        RunningServer inThisJvm = started;
        started = null;
        if (process != null) {
            outlivesItsCommand = !process.end(kills);
            launched = null;
        } else if (inThisJvm != null) {
            try {
                inThisJvm.stop().close();
            } catch (Exception e) {
                throw new IllegalStateException("the server did not stop", e);
            }
        }
    }

    /** A rule makes at most two scopes, one after the other, so they get different tokens. */
    synchronized void assignToken(Scope scope) {
        List<String> given = deployment.tokens();
        if (!given.isEmpty()) {
            tokens.put(scope, given.get(scopes++ % given.size()));
        }
    }

    Optional<String> token(Scope scope) {
        return Optional.ofNullable(tokens.get(scope));
    }

    /** With the tokens as properties, which keeps them out of every report. */
    Storage storageWithTokens() {
        Storage all = storage;
        for (int i = 0; i < deployment.tokens().size(); i++) {
            all = all.with(i == 0 ? "token" : "otherToken", deployment.tokens().get(i));
        }
        return all;
    }

    CannotRunException cannotBeChecked(String why) {
        LaunchedServer server = launched;
        String where = deployment.url().isEmpty() ? "" : " at " + deployment.url();
        String text = "The server" + where + " " + why + (server == null ? "" : server.describeLog());
        return new CannotRunException(new Secrets(storageWithTokens().properties()).hide(text));
    }

    /** A server that calls another model would break every rule, at its owner's cost, for no fault of its own. */
    CannotRunException ignoresTheModel(String instead) {
        List<String> asked = endpoint.unknownRequests();
        String advice = deployment.command().isPresent()
                ? "It must take its model's address from OPENAI_BASE_URL, ANTHROPIC_BASE_URL or GOOGLE_GEMINI_BASE_URL."
                : "Start it with " + modelUrl() + " as its OpenAI-compatible base URL.";
        return cannotBeChecked("did not call the kit's scripted model. " + instead
                + (asked.isEmpty() ? advice : "It asked only for " + String.join(", ", asked) + "."));
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public URI modelUrl() {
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
    public Clock clock() {
        return clock;
    }

    @Override
    public void close() {
        try (endpoint) {
            kill();
        }
    }
}
