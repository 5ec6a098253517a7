package dev.turnproof.tck.internal.runtime.script;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.internal.runtime.script.provider.AnthropicCall;
import dev.turnproof.tck.internal.runtime.script.provider.ChatCall;
import dev.turnproof.tck.internal.runtime.script.provider.GeminiCall;
import dev.turnproof.tck.internal.runtime.script.provider.Provider;
import dev.turnproof.tck.internal.runtime.script.provider.ProviderCall;
import dev.turnproof.tck.internal.runtime.script.provider.ResponsesCall;
import dev.turnproof.tck.internal.runtime.script.provider.StoredResponses;
import dev.turnproof.tck.runtime.ToolRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Serves a model and tools to a runtime that is reached only over HTTP. The model speaks Chat Completions, Responses,
 * Anthropic's Messages and Gemini, streaming or not. Under {@link #url()}, {@code POST /tools/NAME} takes a tool's
 * arguments and answers {@code {"result": "..."}} or {@code {"error": "..."}}.
 */
public final class ScriptEndpoint implements AutoCloseable {
    private static final String BASE = "/v1";
    private static final String TOOLS = BASE + "/tools/";
    private static final Pattern MODELS = Pattern.compile("GET .*?/models(?:/(.+))?");
    private static final int BACKLOG = 1_024;
    private static final ThreadFactory THREADS = task -> {
        var thread = new Thread(task, "turnproof-script-endpoint");
        thread.setDaemon(true);
        return thread;
    };

    private final Model model;
    private final ToolRunner tools;
    private final HttpServer server;
    private final StoredResponses responses = new StoredResponses();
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
        server.createContext("/", this::serve);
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

    /** What was asked for and is not served or was refused, each once, as in {@code POST /v1/embeddings}. */
    public List<String> unknownRequests() {
        return List.copyOf(unknownRequests);
    }

    /** Goes by the end of the path, since clients differ on whether a base URL includes the API's version. */
    private void serve(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        String path = exchange.getRequestURI().getPath();
        String request =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
        Provider provider = Provider.of(path, exchange.getRequestHeaders());
        Matcher models = MODELS.matcher(request);
        try (var response = new WatchedResponse(exchange, keepAlives)) {
            if (path.startsWith(TOOLS)) {
                runTool(path.substring(TOOLS.length()), new String(body, StandardCharsets.UTF_8), response);
            } else if (models.matches()) {
                String name = models.group(1);
                response.whole(200, name == null ? provider.models(ScriptedModel.NAME) : provider.model(name));
            } else {
                Optional<ProviderCall> call;
                try {
                    call = request.startsWith("POST ") ? read(exchange, body) : Optional.empty();
                } catch (JsonException e) {
                    unknownRequests.add(request + " (refused: " + e.getMessage() + ")");
                    response.whole(400, provider.error(ModelFailure.REQUEST, "invalid request: " + e.getMessage()));
                    return;
                }
                if (call.isPresent()) {
                    new ModelExchange(provider, call.get(), response).answerWith(model);
                } else {
                    unknownRequests.add(request);
                    response.whole(
                            404, provider.error(ModelFailure.REQUEST, "the scripted model does not serve " + request));
                }
            }
        } catch (CancellationException hungUp) {
            // Nobody is left to answer.
        }
    }

    private Optional<ProviderCall> read(HttpExchange exchange, byte[] body) {
        URI address = exchange.getRequestURI();
        String path = address.getPath();
        Credential key = Stream.of("Authorization", "x-api-key", "x-goog-api-key", "api-key")
                .flatMap(name -> Stream.ofNullable(exchange.getRequestHeaders().getFirst(name)))
                .map(value -> new Credential(value.replaceFirst("^Bearer ", "")))
                .findFirst()
                .orElse(null);
        if (path.endsWith("/chat/completions")) {
            return Optional.of(new ChatCall(JsonObject.parse(body), key));
        } else if (path.endsWith("/responses")) {
            return Optional.of(new ResponsesCall(JsonObject.parse(body), key, responses));
        } else if (path.endsWith("/messages")) {
            return Optional.of(new AnthropicCall(JsonObject.parse(body), key));
        }
        return GeminiCall.PATH.matcher(path).matches()
                ? Optional.of(new GeminiCall(address, JsonObject.parse(body), key))
                : Optional.empty();
    }

    private void runTool(String tool, String arguments, WatchedResponse response) {
        response.streamJson("");
        JsonObject outcome;
        try {
            outcome = JsonObject.EMPTY.with("result", tools.run(tool, arguments, response.hangUp()));
        } catch (RuntimeException e) {
            outcome = JsonObject.EMPTY.with("error", String.valueOf(e.getMessage()));
        }
        response.whole(200, outcome);
    }

    @Override
    public void close() {
        server.stop(0);
        handlers.shutdownNow();
        keepAlives.shutdownNow();
    }
}
