package dev.turnproof.server;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.server.internal.http.Body;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Route;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** The commands. Each only records what was asked; the run then lives in the engine, whatever the connection does. */
final class CommandRoutes {

    private static final String REQUEST_ID = "requestId";

    private CommandRoutes() {}

    static void send(Exchange exchange, ScopedEngine engine) {
        Send send = prompt(exchange);
        start(exchange, engine, () -> engine.runs().send(send));
    }

    static void enqueue(Exchange exchange, ScopedEngine engine) {
        Send send = prompt(exchange);
        start(exchange, engine, () -> engine.runs().enqueue(send));
    }

    static void sendAgain(Exchange exchange, ScopedEngine engine) {
        Send send = Body.read(
                exchange,
                List.of(REQUEST_ID),
                body -> Send.again(exchange.sessionId()).withRequestId(requestId(exchange, body)));
        start(exchange, engine, () -> engine.runs().send(send));
    }

    static void answer(Exchange exchange, ScopedEngine engine) {
        Reply reply = Body.read(exchange, List.of("interactionId", "answer", REQUEST_ID), body -> {
            Answer answer = body.required("answer", json -> Answer.fromJson(json.asObject()));
            return new Reply(exchange.run(), body.string("interactionId"), answer, requestId(exchange, body));
        });
        start(exchange, engine, () -> engine.runs().answer(reply));
    }

    /** A request id is accepted for uniformity: cancelling twice is the same as cancelling once. */
    static void cancel(Exchange exchange, ScopedEngine engine) {
        RunEvent ending = Body.read(
                        exchange, List.of("reason", REQUEST_ID), body -> body.optional("reason", Json::asString))
                .map(reason -> engine.runs().cancel(exchange.run(), reason))
                .orElseGet(() -> engine.runs().cancel(exchange.run()));
        exchange.send(HttpStatus.OK_200, ending.toJson());
    }

    private static void start(Exchange exchange, ScopedEngine engine, Supplier<RunRef> command) {
        // Read first, so that a request refused for its cursor has changed nothing.
        long afterSeq = EventRoutes.cursor(exchange);
        RunRef run = command.get();
        String location = Routes.SESSIONS + "/" + Route.segment(run.sessionId()) + "/runs/" + Route.segment(run.runId())
                + "/events";
        exchange.set("Location", location);
        if (exchange.asksForStream()) {
            EventRoutes.stream(exchange, engine, run, afterSeq);
        } else {
            exchange.send(
                    HttpStatus.ACCEPTED_202,
                    JsonObject.EMPTY
                            .with("sessionId", run.sessionId())
                            .with("runId", run.runId())
                            .with("location", location));
        }
    }

    private static Send prompt(Exchange exchange) {
        return Body.read(
                exchange,
                List.of("prompt", REQUEST_ID),
                body -> new Send(exchange.sessionId(), body.string("prompt"), requestId(exchange, body)));
    }

    private static @Nullable String requestId(Exchange exchange, JsonObject body) {
        Optional<String> field = body.optional(REQUEST_ID, Json::asString);
        Optional<String> header = exchange.header("Idempotency-Key");
        if (field.isPresent() && header.isPresent() && !field.equals(header)) {
            throw new JsonException("field \"requestId\" differs from the Idempotency-Key header");
        }
        return field.or(() -> header).orElse(null);
    }
}
