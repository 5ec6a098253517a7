package dev.turnproof.server;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.server.internal.a2a.A2aEndpoint;
import dev.turnproof.server.internal.a2a.AgentCard;
import dev.turnproof.server.internal.a2a.TaskIndex;
import dev.turnproof.server.internal.agui.AgUiEndpoint;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Route;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.eclipse.jetty.http.HttpStatus;

/** The whole API, and who may call each part of it. */
final class Routes {

    static final String SESSIONS = "/v1/sessions";
    private static final String SESSION = SESSIONS + "/{sessionId}";
    private static final String RUN = SESSION + "/runs/{runId}";

    private final Engine engine;
    private final EngineCalls calls;
    private final Gate gate;
    private final Tickets tickets;
    private final JsonObject info;
    private final Map<Scope, TaskIndex> taskIndexes = new ConcurrentHashMap<>();

    Routes(Engine engine, EngineCalls calls, Gate gate, Tickets tickets, JsonObject info) {
        this.engine = engine;
        this.calls = calls;
        this.gate = gate;
        this.tickets = tickets;
        this.info = info;
    }

    /** Other projects' protocols, which their own specifications describe. */
    List<Route> protocols() {
        return List.of(
                byToken("POST", AgUiEndpoint.PATH, new AgUiEndpoint(calls::execute)::run),
                new Route("GET", AgentCard.PATH, AgentCard::send),
                new Route("POST", A2aEndpoint.PATH, this::callA2a),
                // Python's httpx adds a slash to the address that the card gives.
                new Route("POST", A2aEndpoint.PATH + "/", this::callA2a));
    }

    /** What {@code openapi.json} describes. */
    List<Route> own() {
        return List.of(
                new Route("GET", "/health", Routes::health),
                new Route("GET", "/ready", calls::ready),
                new Route("GET", "/openapi.json", StaticFiles::sendOpenApi),
                new Route("GET", "/v1/info", this::sendInfo),
                byToken("GET", SESSIONS, SessionRoutes::list),
                byToken("POST", SESSIONS, SessionRoutes::create),
                byToken("GET", SESSION, SessionRoutes::read),
                byToken("PATCH", SESSION, SessionRoutes::edit),
                byToken("DELETE", SESSION, SessionRoutes::delete),
                byToken("POST", SESSION + "/reset", SessionRoutes::reset),
                byToken("POST", SESSION + "/runs", CommandRoutes::send),
                byToken("POST", SESSION + "/continue", CommandRoutes::sendAgain),
                byToken("POST", SESSION + "/queue", CommandRoutes::enqueue),
                byToken("POST", RUN + "/answer", CommandRoutes::answer),
                byToken("POST", RUN + "/cancel", CommandRoutes::cancel),
                byTokenOrTicket(RUN + "/events", EventRoutes::read),
                byToken("GET", SESSION + "/artifacts", ArtifactRoutes::list),
                byTokenOrTicket(SESSION + "/artifacts/{artifactId}", ArtifactRoutes::download),
                new Route("POST", SESSION + "/tickets", this::issueTicket));
    }

    private Route byToken(String method, String template, BiConsumer<Exchange, ScopedEngine> action) {
        return new Route(method, template, exchange -> submit(exchange, gate.byToken(exchange), action));
    }

    private Route byTokenOrTicket(String template, BiConsumer<Exchange, ScopedEngine> action) {
        return new Route("GET", template, exchange -> submit(exchange, gate.byTokenOrTicket(exchange), action));
    }

    private void submit(Exchange exchange, Scope scope, BiConsumer<Exchange, ScopedEngine> action) {
        calls.submit(exchange, () -> action.accept(exchange, engine.scope(scope)));
    }

    private void callA2a(Exchange exchange) {
        Scope scope = gate.byToken(exchange);
        TaskIndex index = taskIndexes.computeIfAbsent(scope, unused -> new TaskIndex());
        calls.submit(exchange, () -> A2aEndpoint.call(exchange, engine.scope(scope), index));
    }

    private void issueTicket(Exchange exchange) {
        Scope scope = gate.byToken(exchange);
        calls.submit(exchange, () -> {
            String sessionId = engine.scope(scope)
                    .sessions()
                    .requireHead(exchange.sessionId())
                    .id();
            exchange.send(HttpStatus.OK_200, tickets.issue(scope, sessionId));
        });
    }

    private void sendInfo(Exchange exchange) {
        gate.byToken(exchange);
        exchange.send(HttpStatus.OK_200, info);
    }

    private static void health(Exchange exchange) {
        exchange.send(HttpStatus.OK_200, JsonObject.EMPTY.with("status", "ok"));
    }
}
