package dev.turnproof.server;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.ScopedEngine;
import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.jetty.http.HttpStatus;

/** The whole API, and who may call each part of it. */
final class Routes {

    static final String SESSIONS = "/v1/sessions";
    private static final String SESSION = SESSIONS + "/{sessionId}";
    private static final String RUN = SESSION + "/runs/{runId}";

    private final Engine engine;
    private final Tickets tickets;
    private final JsonObject info;
    private final Gate gate;
    private final EventRoutes events;
    private final CommandRoutes commands;

    Routes(Engine engine, Authenticator authenticator, Tickets tickets, OpenStreams streams, JsonObject info) {
        this.info = info;
        this.engine = engine;
        this.tickets = tickets;
        this.gate = new Gate(authenticator, tickets);
        this.events = new EventRoutes(streams);
        this.commands = new CommandRoutes(events);
    }

    List<Route> all() {
        return List.of(
                new Route("GET", "/health", Routes::health),
                new Route("GET", "/openapi.json", StaticFiles::sendOpenApi),
                byToken("GET", "/v1/info", (exchange, scoped) -> exchange.send(HttpStatus.OK_200, info)),
                byToken("GET", SESSIONS, SessionRoutes::list),
                byToken("POST", SESSIONS, SessionRoutes::create),
                byToken("GET", SESSION, SessionRoutes::read),
                byToken("PATCH", SESSION, SessionRoutes::edit),
                byToken("DELETE", SESSION, SessionRoutes::delete),
                byToken("POST", SESSION + "/reset", SessionRoutes::reset),
                byToken("POST", SESSION + "/runs", commands::send),
                byToken("POST", SESSION + "/continue", commands::sendAgain),
                byToken("POST", SESSION + "/queue", commands::enqueue),
                byToken("POST", RUN + "/answer", commands::answer),
                byToken("POST", RUN + "/cancel", commands::cancel),
                byTokenOrTicket(RUN + "/events", events::read),
                byToken("GET", SESSION + "/artifacts", ArtifactRoutes::list),
                byTokenOrTicket(SESSION + "/artifacts/{artifactId}", ArtifactRoutes::download),
                new Route("POST", SESSION + "/tickets", this::issueTicket));
    }

    private Route byToken(String method, String template, BiConsumer<Exchange, ScopedEngine> action) {
        return new Route(method, template, exchange -> action.accept(exchange, engine.scope(gate.byToken(exchange))));
    }

    private Route byTokenOrTicket(String template, BiConsumer<Exchange, ScopedEngine> action) {
        return new Route(
                "GET", template, exchange -> action.accept(exchange, engine.scope(gate.byTokenOrTicket(exchange))));
    }

    private void issueTicket(Exchange exchange) {
        Scope scope = gate.byToken(exchange);
        String sessionId =
                engine.scope(scope).sessions().require(exchange.sessionId()).id();
        exchange.send(HttpStatus.OK_200, tickets.issue(scope, sessionId));
    }

    private static void health(Exchange exchange) {
        exchange.send(HttpStatus.OK_200, JsonObject.EMPTY.with("status", "ok"));
    }
}
