package dev.turnproof.server;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.SessionEdit;
import dev.turnproof.server.internal.http.Body;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;
import dev.turnproof.server.internal.http.Route;
import dev.turnproof.server.internal.turn.Submissions;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;

/** Sessions. A session's revision is its ETag, and {@code If-Match} makes a change depend on it. */
final class SessionRoutes {

    private SessionRoutes() {}

    static void list(Exchange exchange, ScopedEngine engine) {
        CatalogPage page = engine.sessions()
                .page(CatalogQuery.first(exchange.limit(Limits.CATALOG_PAGE))
                        .withCursor(exchange.query("cursor").orElse(null))
                        .withWorkspace(exchange.query("workspaceId").orElse(null))
                        .withArchived(exchange.query("archived")
                                .map(SessionRoutes::archived)
                                .orElse(null)));
        exchange.send(
                HttpStatus.OK_200,
                JsonObject.EMPTY
                        .with("entries", JsonArray.of(page.entries(), CatalogEntry::toJson))
                        .with("nextCursor", page.nextCursor()));
    }

    static void create(Exchange exchange, ScopedEngine engine) {
        record Creation(NewSession session, boolean oneOff) {}
        Creation asked = Body.read(
                exchange,
                List.of("id", "name", "workspaceId", "settings", "oneOff"),
                body -> new Creation(
                        newSession(body),
                        body.optional("oneOff", Json::asBoolean).orElse(false)));
        Conversation created = asked.oneOff()
                ? engine.sessions().createOneOff(asked.session())
                : engine.sessions().create(asked.session());
        exchange.set("Location", Routes.SESSIONS + "/" + Route.segment(created.id()));
        SessionBody.send(exchange, HttpStatus.CREATED_201, created, JsonObject.EMPTY);
    }

    static void read(Exchange exchange, ScopedEngine engine) {
        var conditions = Conditions.of(exchange);
        var extent = Extent.of(exchange);
        String id = exchange.sessionId();
        if (conditions.any()) {
            Conversation head = engine.sessions().requireHead(id);
            if (conditions.unchanged(head)) {
                exchange.set("ETag", Conditions.etag(head.revision()));
                exchange.send(HttpStatus.NOT_MODIFIED_304);
                return;
            }
        }
        if (extent.headOnly()) {
            extent.send(exchange, engine.sessions().requireHead(id));
        } else {
            exchange.inTurn(() -> extent.send(exchange, engine.sessions().require(id)));
        }
    }

    static void edit(Exchange exchange, ScopedEngine engine) {
        var extent = Extent.of(exchange);
        String id = exchange.sessionId();
        SessionEdit edit =
                Body.read(exchange, List.of("name", "pinned", "archived", "settings"), SessionRoutes::editOf);
        edit = expectedRevision(exchange, engine).map(edit::ifRevision).orElse(edit);
        extent.send(
                exchange,
                extent.headOnly()
                        ? engine.sessions().editHead(id, edit)
                        : engine.sessions().edit(id, edit));
    }

    static void reset(Exchange exchange, ScopedEngine engine) {
        String id = exchange.sessionId();
        Conversation emptied = expectedRevision(exchange, engine)
                .map(revision -> engine.sessions().reset(id, revision))
                .orElseGet(() -> engine.sessions().reset(id));
        SessionBody.send(exchange, HttpStatus.OK_200, emptied, JsonObject.EMPTY);
    }

    static void delete(Exchange exchange, ScopedEngine engine) {
        String id = exchange.sessionId();
        expectedRevision(exchange, engine)
                .ifPresentOrElse(
                        revision -> engine.sessions().delete(id, revision),
                        () -> engine.sessions().delete(id));
        exchange.send(HttpStatus.NO_CONTENT_204);
    }

    private static NewSession newSession(JsonObject body) {
        return new NewSession(
                body.optional("name", Json::asString).orElse("New session"),
                body.optional("id", Json::asString)
                        .map(Submissions::addressable)
                        .orElse(null),
                body.stringOrNull("workspaceId"),
                body.optional("settings", SessionRoutes::settings).orElse(ModelSettings.DEFAULT));
    }

    private static SessionEdit editOf(JsonObject body) {
        return new SessionEdit(
                body.stringOrNull("name"),
                body.optional("pinned", Json::asBoolean).orElse(null),
                body.optional("archived", Json::asBoolean).orElse(null),
                body.optional("settings", SessionRoutes::settings).orElse(null),
                null);
    }

    private static ModelSettings settings(Json json) {
        return ModelSettings.fromJson(Body.only(List.of("model", "reasoningEffort"), json.asObject()));
    }

    private static boolean archived(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "archived must be true or false");
        }
        return Boolean.parseBoolean(text);
    }

    private static Optional<Long> expectedRevision(Exchange exchange, ScopedEngine engine) {
        return Conditions.of(exchange).revision(() -> engine.sessions().requireHead(exchange.sessionId()));
    }
}
