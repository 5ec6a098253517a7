package dev.turnproof.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.server.internal.http.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;

/** The server's description of itself. */
final class OpenApi {

    static final JsonObject DOCUMENT = load();

    private OpenApi() {}

    private static JsonObject load() {
        try (InputStream in = EngineServer.class.getResourceAsStream("openapi.json")) {
            return JsonObject.parse(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonObject operation(Route route) {
        return DOCUMENT.object("paths")
                .object(route.template())
                .object(route.method().toLowerCase(Locale.ROOT));
    }

    /** The status, the media type and the fields of the answer are all in the description of its route. */
    static void requireDescribed(List<Route> routes, HttpResponse<String> response) {
        for (Route route : routes) {
            if (route.method().equals(response.request().method())
                    && route.match(response.uri().getRawPath()).isPresent()) {
                String status = response.statusCode() >= 500 ? "5XX" : String.valueOf(response.statusCode());
                JsonObject described =
                        resolve(operation(route).object("responses").object(status));
                String type = response.headers().firstValue("Content-Type").orElse("");
                if (type.endsWith("json") && !described.object("content").has("*/*")) {
                    requireFits(described.object("content").object(type).object("schema"), Json.parse(response.body()));
                }
            }
        }
    }

    private static void requireFits(JsonObject reference, Json value) {
        JsonObject schema = resolve(reference);
        if (schema.has("enum")) {
            assertThat(schema.array("enum").items()).contains(value);
        } else if (schema.has("items")) {
            value.asArray().items().forEach(item -> requireFits(schema.object("items"), item));
        } else if (schema.has("properties") || schema.has("allOf")) {
            JsonObject properties = JsonObject.EMPTY;
            for (Json each : schema.optional("allOf", Json::asArray)
                    .orElse(JsonArray.of(schema))
                    .items()) {
                JsonObject part = resolve(each.asObject());
                properties = properties.withAll(part.object("properties"));
                for (Json name : part.optional("required", Json::asArray)
                        .orElse(JsonArray.EMPTY)
                        .items()) {
                    assertThat(value.asObject().fields()).containsKey(name.asString());
                }
            }
            for (var field : value.asObject().fields().entrySet()) {
                requireFits(properties.object(field.getKey()), field.getValue());
            }
        }
    }

    static JsonObject resolve(JsonObject node) {
        if (!node.has("$ref")) {
            return node;
        }
        JsonObject target = DOCUMENT;
        for (String name : node.string("$ref").substring("#/".length()).split("/")) {
            target = target.object(name);
        }
        return target;
    }
}
