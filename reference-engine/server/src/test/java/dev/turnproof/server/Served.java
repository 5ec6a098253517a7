package dev.turnproof.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.host.Approval;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.tool.Tool;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A server on a store in memory. Every answer that a test gets is checked against the OpenAPI description. */
final class Served implements AutoCloseable {

    static final int REPORTS = 4_000;
    static final String TOKEN = "acme-token";
    static final Tokens TOKENS = Tokens.of(Map.of(TOKEN, new Scope("acme"), "other-token", new Scope("other")));
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** What the model says for the prompt "slowly", until it takes an empty piece. */
    final BlockingQueue<String> pieces = new LinkedBlockingQueue<>();

    final AtomicInteger payments = new AtomicInteger();
    final Engine engine;
    final EngineServer server;

    Served() {
        this(new MemoryStore(), options -> options);
    }

    Served(Store store, UnaryOperator<EngineServer.Builder> options) {
        engine = Engine.builder(this::reply)
                .store(store)
                .tool(Tool.of("save", "Saves a file.", JsonObject.EMPTY, (arguments, context) -> {
                    byte[] page = "<script>alert(1)</script>".getBytes(StandardCharsets.UTF_8);
                    return context.saveArtifact("a\"b é.html", "text/html", page)
                            .id();
                }))
                .tool(Tool.of(
                                "pay",
                                "Pays.",
                                JsonObject.EMPTY,
                                (arguments, context) -> "paid " + payments.incrementAndGet())
                        .requiringApproval())
                .host(Host.NONE.onApproval(request -> Approval.DEFER))
                .tool(Tool.of("report", "Reports 20 MB.", JsonObject.EMPTY, (arguments, context) -> {
                    for (int i = 0; i < REPORTS; i++) {
                        context.report(new Payload.RedFlag("low", "x".repeat(5_000)));
                    }
                    return "done";
                }))
                .build();
        server = options.apply(EngineServer.builder(engine, TOKENS)).start();
    }

    private ModelReply reply(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        Message last = request.messages().get(request.messages().size() - 1);
        if (last.role() == Role.USER && List.of("save", "report", "pay").contains(last.text())) {
            return ModelReply.calls("", List.of(new ToolCall("c1", last.text(), "{}")));
        }
        if (last.role() == Role.USER && last.text().equals("ask")) {
            return ModelReply.calls("", List.of(new ToolCall("c1", "ask_user", "{\"question\":\"Which?\"}")));
        }
        var text = new StringBuilder("Hello");
        deltas.accept("Hello");
        try {
            for (String piece = last.text().equals("slowly") ? pieces.take() : "";
                    !piece.isEmpty();
                    piece = pieces.take()) {
                text.append(piece);
                deltas.accept(piece);
            }
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
        return ModelReply.text(text.toString());
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(server.uri() + path)).timeout(Duration.ofSeconds(30));
    }

    HttpResponse<String> get(String path, String... headers) {
        return call("GET", path, "", headers);
    }

    HttpResponse<String> call(String method, String path, String body, String... headers) {
        var request = request(path)
                .header("Authorization", "Bearer " + TOKEN)
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return send(request);
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        var response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        OpenApi.requireDescribed(server.routes(), response);
        return response;
    }

    /** The path of a new session. */
    String session() {
        return location(call("POST", "/v1/sessions", ""));
    }

    /** The path of the new run's events. */
    String start(String session, String prompt) {
        return location(call("POST", session + "/runs", "{\"prompt\":\"" + prompt + "\"}"));
    }

    /** The same, once the run has ended. */
    String finish(String session, String prompt) {
        String events = start(session, prompt);
        assertThat(get(events).body()).contains("run.completed");
        return events;
    }

    /** A reader that takes nothing until the test reads its socket. */
    Socket connect(String events) throws IOException {
        var socket = new Socket();
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(30_000);
        socket.connect(
                new InetSocketAddress(server.uri().getHost(), server.uri().getPort()));
        String request = "GET " + events + " HTTP/1.0\r\nAuthorization: Bearer " + TOKEN + "\r\n\r\n";
        socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
        return socket;
    }

    /** The data of each event of a stream. */
    static List<JsonObject> frames(HttpResponse<String> response) {
        assertThat(header(response, "Content-Type")).as(response.body()).isEqualTo("text/event-stream");
        return response.body()
                .lines()
                .filter(line -> line.startsWith("data: "))
                .map(line -> JsonObject.parse(line.substring("data: ".length())))
                .toList();
    }

    static String location(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 202);
        return header(response, "Location");
    }

    static String header(HttpResponse<?> response, String name) {
        return response.headers().firstValue(name).orElseThrow();
    }

    static JsonObject json(HttpResponse<String> response) {
        return JsonObject.parse(response.body());
    }

    /** Such as "404 run_not_found". */
    static String problem(HttpResponse<String> response) {
        assertThat(header(response, "Content-Type")).as(response.body()).isEqualTo("application/problem+json");
        return response.statusCode() + " " + json(response).string("code");
    }

    @Override
    public void close() {
        server.close();
        engine.close();
    }
}
