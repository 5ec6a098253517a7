package dev.turnproof.server;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;
import dev.turnproof.server.internal.http.Route;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;

/** Artifacts. A model chooses their names, types and content, so they are only ever offered as downloads. */
final class ArtifactRoutes {

    /** Types that no browser runs as a page, a script or a style. */
    private static final Pattern INERT =
            Pattern.compile("text/(plain|csv|markdown)|application/(json|pdf|zip)|image/(png|jpeg|gif|webp)");

    private static final int NAME_CHARACTERS = 200;

    private ArtifactRoutes() {}

    static void list(Exchange exchange, ScopedEngine engine) {
        var artifacts = JsonArray.of(engine.artifacts().list(exchange.sessionId()), ArtifactInfo::toJson);
        exchange.send(HttpStatus.OK_200, JsonObject.EMPTY.with("artifacts", artifacts));
    }

    static void download(Exchange exchange, ScopedEngine engine) {
        exchange.inTurn(() -> send(exchange, engine));
    }

    private static void send(Exchange exchange, ScopedEngine engine) {
        var artifact = engine.artifacts()
                .read(exchange.sessionId(), exchange.id("artifactId"))
                .orElseThrow(() -> new Problem(ProblemCode.ARTIFACT_NOT_FOUND, "the session has no such artifact"));
        String name = artifact.info().name();
        String shortened = name.substring(Math.max(0, name.length() - NAME_CHARACTERS));
        exchange.set(
                "Content-Disposition",
                "attachment; filename*=UTF-8''" + Route.segment(shortened).replace("*", "%2A"));
        String type = artifact.info().mediaType();
        exchange.send(
                HttpStatus.OK_200, INERT.matcher(type).matches() ? type : "application/octet-stream", artifact.bytes());
    }
}
