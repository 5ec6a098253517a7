package dev.turnproof.cli.serve;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.cli.store.Stores;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Serves the reference engine until the process is told to stop, or its thread is interrupted. */
@Command(
        name = "serve",
        description = "Serves the reference engine's HTTP API, AG-UI, A2A and the demo page.",
        sortOptions = false,
        abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ServeCommand implements Runnable {

    private static final Path DEFAULT_STATE = Path.of(".turnproof");
    private static final Scope LINK_SCOPE = new Scope("local");
    private static final String CLOCK_VARIABLE = "TURNPROOF_CLOCK_AHEAD_MILLIS";

    /** With the server's own grace, within the 10 seconds that Docker gives a process before it kills it. */
    private static final Duration TURN_GRACE = Duration.ofSeconds(3);

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--store",
            paramLabel = "URL",
            description = "file:DIR, memory: or jdbc:... Default: a file store in the state folder.")
    private @Nullable String store;

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "The folder for traces and the model's notes. Default: .turnproof, or with --store none.")
    private @Nullable Path state;

    @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 takes any free port.")
    private int port = 8080;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen. Default: 127.0.0.1.")
    private String host = "127.0.0.1";

    @Option(
            names = "--tokens",
            paramLabel = "FILE",
            description = "On each line a token and its scope. Default: one random token, printed as a link.")
    private @Nullable Path tokensFile;

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            split = ",",
            description = "Lets pages of this origin, such as http://localhost:3000, use the server. May be repeated.")
    private List<String> origins = new ArrayList<>();

    @Mixin
    private ModelOptions model;

    @Override
    public void run() {
        if (port < 0 || port > 0xFFFF) {
            throw new CannotRunException("--port must be 0 to 65535.");
        }
        String linkToken = Tokens.random();
        Tokens tokens = Tokens.of(tokensFile == null ? Map.of(linkToken, LINK_SCOPE) : TokensFile.read(tokensFile));
        EngineBuilder configured = model.engine().shutdownGrace(TURN_GRACE).clock(clock());
        Optional.ofNullable(state == null && store == null ? DEFAULT_STATE : state)
                .ifPresent(configured::stateRoot);

        var stopped = new CountDownLatch(1);
        String failure = "The server could not start: ";
        try (Store opened = store == null ? null : Stores.open(store);
                Engine engine = (opened == null ? configured : configured.store(opened)).build();
                EngineServer server = withOrigins(EngineServer.builder(engine, tokens))
                        .host(host)
                        .port(port)
                        .info(model.info())
                        .start()) {
            var stop = stopOnExit(stopped);
            failure = "The server stopped on an error: ";
            announce(server, tokens, linkToken);
            new Upkeep(engine, tokens.scopes()).runUntil(stop);
            // Before the server, so that readers see the turns that finish within the grace.
            engine.close();
        } catch (UncheckedIOException | StoreException e) {
            throw new CannotRunException(failure + e.getMessage());
        } finally {
            stopped.countDown();
        }
    }

    /** {@code check --launch} moves the clock on after a kill, so that it need not wait for leases to lapse. */
    private static Clock clock() {
        String ahead = System.getenv().getOrDefault(CLOCK_VARIABLE, "0");
        if (!ahead.matches("[0-9]{1,14}")) {
            throw new CannotRunException(CLOCK_VARIABLE + " must be a whole number of milliseconds.");
        }
        return Clock.offset(Clock.systemUTC(), Duration.ofMillis(Long.parseLong(ahead)));
    }

    private EngineServer.Builder withOrigins(EngineServer.Builder server) {
        try {
            return server.allowOrigins(origins);
        } catch (IllegalArgumentException e) {
            throw new CannotRunException("--allow-origin: " + e.getMessage() + ".");
        }
    }

    private void announce(EngineServer server, Tokens tokens, String linkToken) {
        PrintWriter out = spec.commandLine().getOut();
        out.println("Serving " + model.description() + " at " + server.uri());
        // A browser sends the fragment to nobody, so the token is in no log.
        out.println(
                tokensFile == null
                        ? "Open " + server.uri() + "/#token=" + linkToken
                        : "Open " + server.uri() + "/#token=TOKEN with a token of the file, which has "
                                + Show.count(tokens.scopes().size(), "scope"));
        out.println("Serving AG-UI at /ag-ui and A2A at /a2a, with the same tokens");
    }

    /** The JVM halts when its hooks return, so the hook waits until everything is closed. */
    private static CountDownLatch stopOnExit(CountDownLatch stopped) {
        var stop = new CountDownLatch(1);
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            stop.countDown();
                            await(stopped);
                        },
                        "turnproof-stop"));
        return stop;
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
