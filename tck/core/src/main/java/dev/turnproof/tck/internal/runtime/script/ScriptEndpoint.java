package dev.turnproof.tck.internal.runtime.script;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.runtime.ToolRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/**
 * Serves a model and tools to a runtime that is reached only over HTTP. Under {@link #url()}, {@code POST
 * /chat/completions} is OpenAI-compatible, streaming or not, and {@code POST /tools/NAME} takes a tool's arguments and
 * answers {@code {"result": "..."}} or {@code {"error": "..."}}.
 */
public final class ScriptEndpoint implements AutoCloseable {
    private static final String BASE = "/v1";
    private static final String TOOLS = BASE + "/tools/";
    private static final int BACKLOG = 1_024;
    private static final ThreadFactory THREADS = task -> {
        var thread = new Thread(task, "turnproof-script-endpoint");
        thread.setDaemon(true);
        return thread;
    };

    private final Model model;
    private final ToolRunner tools;
    private final HttpServer server;
    private final Set<String> unknownRequests = new ConcurrentSkipListSet<>();
    private final ExecutorService handlers = Executors.newCachedThreadPool(THREADS);
    private final ScheduledExecutorService keepAlives = Executors.newSingleThreadScheduledExecutor(THREADS);

    /** Listens on a free loopback port. */
    public ScriptEndpoint(Model model, ToolRunner tools) {
        this(model, tools, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    public ScriptEndpoint(Model model, ToolRunner tools, InetSocketAddress address) {
        this.model = model;
        this.tools = tools;
        try {
            server = HttpServer.create(address, BACKLOG);
        } catch (IOException e) {
            throw new UncheckedIOException("the scripted model cannot listen on " + address + ": " + e.getMessage(), e);
        }
        server.createContext(BASE + "/chat/completions", this::complete);
        server.createContext(TOOLS, this::runTool);
        server.createContext("/", this::refuse);
        server.setExecutor(handlers);
        server.start();
    }

    /** The base URL, which ends in {@code /v1}. */
    public URI url() {
        InetSocketAddress address = server.getAddress();
        try {
            return new URI("http", null, address.getAddress().getHostAddress(), address.getPort(), BASE, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What was asked for and is not served, each once, as in {@code POST /v1/embeddings}. */
    public List<String> unknownRequests() {
        return List.copyOf(unknownRequests);
    }

    private void refuse(HttpExchange exchange) {
        String request =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
        unknownRequests.add(request);
        try (var response = new WatchedResponse(exchange, keepAlives)) {
            response.whole(404, Completion.error(ModelFailure.REQUEST, "the scripted model does not serve " + request));
        }
    }

    private void complete(HttpExchange exchange) throws IOException {
        try (var response = new WatchedResponse(exchange, keepAlives)) {
            Completion completion;
            try {
                completion = new Completion(exchange, response);
            } catch (JsonException e) {
                response.whole(400, Completion.error(ModelFailure.REQUEST, "not a chat request: " + e.getMessage()));
                return;
            }
            try {
                completion.finish(model.generate(completion.request(), completion::delta, response.hangUp()));
            } catch (ModelException e) {
                completion.fail(e);
            }
        } catch (CancellationException hungUp) {
            // Nobody is left to answer.
        }
    }

    private void runTool(HttpExchange exchange) throws IOException {
        String tool = exchange.getRequestURI().getPath().substring(TOOLS.length());
        String arguments = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        try (var response = new WatchedResponse(exchange, keepAlives)) {
            response.begin("application/json", " ");
            JsonObject outcome;
            try {
                outcome = JsonObject.EMPTY.with("result", tools.run(tool, arguments, response.hangUp()));
            } catch (RuntimeException e) {
                outcome = JsonObject.EMPTY.with("error", String.valueOf(e.getMessage()));
            }
            response.write(outcome.toString());
        }
    }

    @Override
    public void close() {
        server.stop(0);
        handlers.shutdownNow();
        keepAlives.shutdownNow();
    }
}
