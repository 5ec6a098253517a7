package dev.turnproof.selftest.agent;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.model.ToolSpec;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.http.subject.Deployment;
import dev.turnproof.tck.http.subject.RunningServer;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.ToolRunner;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * A thin protocol server over any runtime of the gallery. It passes each caller's scope on unchecked, so that the
 * runtime's defects show through. Its own memory outlives a restart.
 */
abstract class Front {
    static final String[] TOKENS = {"token-of-acme-4c1d7e", "token-of-globex-9b2f0a"};

    final Set<Flaw> flaws;
    volatile AgentRuntime runtime;
    private final RuntimeFixture behind;
    private final Map<String, String> sessions = new ConcurrentHashMap<>();

    /** What a front itself may get wrong. */
    enum Flaw {
        ALWAYS_FINISHES,
        IGNORES_OPEN_INTERRUPTS,
        TRUSTS_EVERY_RESUME,
        RESUMES_BY_ID_ALONE,
        STORES_NO_ARTIFACT,
        REOPENS_ENDED_TASKS,
        SUBSCRIBES_WITHOUT_SNAPSHOT,
        FORGETS_TASKS,
        SHARES_TASKS,
        NAMES_CONTEXTS_ITSELF
    }

    Front(RuntimeFixture behind, Flaw... flaws) {
        this.behind = behind;
        this.flaws = Set.of(flaws);
    }

    /** The reference engine on the file store. */
    static RuntimeFixture soundRuntime() {
        return setup -> new ReferenceRuntime(ReferenceRuntime.builder(setup.model(), setup.tools())
                .stateRoot(setup.storage().directory())
                .build());
    }

    abstract void serve(Scope scope, JsonObject request, HttpExchange exchange) throws IOException;

    void starting(RuntimeSetup setup) {}

    Deployment deployment() {
        return Deployment.startedBy(this::start).withTokens(TOKENS).withTestTools();
    }

    private RunningServer start(RuntimeSetup setup) throws Exception {
        starting(setup);
        Storage storage = behind.provision(setup.storage());
        runtime = behind.open(
                new Setup(storage, setup.modelUrl(), offeringTools(setup.model()), setup.tools(), setup.clock()));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        ExecutorService threads = Executors.newCachedThreadPool();
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readAllBytes();
                exchange.getResponseHeaders().set("Connection", "close");
                String token =
                        exchange.getRequestHeaders().getFirst("Authorization").substring("Bearer ".length());
                serve(new Scope(token), body.length == 0 ? JsonObject.EMPTY : JsonObject.parse(body), exchange);
            }
        });
        server.start();
        return new RunningServer(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort()), () -> {
                    runtime.close();
                    server.stop(0);
                    threads.shutdownNow();
                });
    }

    /** The drivers learn of tools from what the model is offered, and the gallery's small agents offer none. */
    private static Model offeringTools(Model model) {
        List<ToolSpec> tools = Stream.of(TestTool.values())
                .map(tool -> new ToolSpec(tool.toolName(), tool.description(), tool.parameters()))
                .toList();
        return (request, deltas, cancellation) -> model.generate(
                new ModelRequest(request.purpose(), request.model(), request.messages(), tools, null, null),
                deltas,
                cancellation);
    }

    private record Setup(Storage storage, URI modelUrl, Model model, ToolRunner tools, Clock clock)
            implements RuntimeSetup {}

    String sessionOf(Scope scope, String conversation) {
        return sessions.computeIfAbsent(conversation, unused -> runtime.create(scope));
    }

    static void write(HttpExchange exchange, boolean asEvent, JsonObject json) throws IOException {
        if (exchange.getResponseCode() < 0) {
            exchange.getResponseHeaders().set("Content-Type", asEvent ? "text/event-stream" : "application/json");
            exchange.sendResponseHeaders(200, 0);
        }
        exchange.getResponseBody()
                .write((asEvent ? "data: " + json + "\n\n" : json.toString()).getBytes(StandardCharsets.UTF_8));
        exchange.getResponseBody().flush();
    }

    static JsonObject with(String field, Json value) {
        return JsonObject.EMPTY.with(field, value);
    }
}
