package dev.turnproof.tck.http.internal.a2a;

import static dev.turnproof.tck.http.internal.agent.AgentJson.object;
import static dev.turnproof.tck.http.internal.agent.AgentJson.objects;
import static dev.turnproof.tck.http.internal.agent.AgentJson.string;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.http.internal.agent.AgentAddress;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.http.internal.agent.AgentResponse;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What the kit takes from an agent's card.
 *
 * @param declared the interface's URL as the card has it
 * @param path that URL's path and query. The kit calls it on the host that it was given, because a test server's card
 *     often names the production host, and the tokens must not go there.
 */
public record AgentCard(String binding, URI declared, String path, String tenant, boolean streams) {
    static final String VERSION = "1.0";
    static final String JSON_RPC = "JSONRPC";
    private static final String REST = "HTTP+JSON";
    private static final String WELL_KNOWN = "/.well-known/agent-card.json";

    /** The address is the card's own, or has the card at the well-known path below it or at its host's root. */
    public static AgentCard fetch(AgentAddress address, Scope scope) {
        URI given = address.uri();
        if (given.getPath().endsWith(".json")) {
            return read(get(address, scope, given));
        }
        URI below = given.resolve(given.getRawPath().replaceFirst("/$", "") + WELL_KNOWN);
        JsonObject card;
        try {
            card = get(address, scope, below);
        } catch (AgentException e) {
            if (below.equals(given.resolve(WELL_KNOWN))) {
                throw e;
            }
            card = get(address, scope, given.resolve(WELL_KNOWN));
        }
        return read(card);
    }

    private static JsonObject get(AgentAddress address, Scope scope, URI card) {
        try (var response = AgentResponse.to(address.request(scope, card).header("A2A-Version", VERSION))) {
            return response.next().orElse(JsonObject.EMPTY);
        }
    }

    private static AgentCard read(JsonObject card) {
        List<JsonObject> offered = objects(card, "supportedInterfaces");
        JsonObject chosen = offered.stream()
                .filter(offer -> string(offer, "protocolVersion").matches("1\\.0(\\.\\d+)?"))
                .filter(offer -> List.of(JSON_RPC, REST).contains(string(offer, "protocolBinding")))
                .findFirst()
                .orElseThrow(() -> new AgentException("its card offers " + describe(card, offered)
                        + ", and the kit speaks A2A " + VERSION + " over " + JSON_RPC + " or " + REST));
        try {
            var url = new URI(string(chosen, "url"));
            String path = "/" + Objects.requireNonNullElse(url.getRawPath(), "").replaceFirst("^/+", "")
                    + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
            boolean streams = object(card, "capabilities")
                    .optional("streaming", Json::asBoolean)
                    .orElse(false);
            return new AgentCard(string(chosen, "protocolBinding"), url, path, string(chosen, "tenant"), streams);
        } catch (URISyntaxException e) {
            throw new AgentException("its card's interface has no valid URL: " + e.getMessage());
        }
    }

    private static String describe(JsonObject card, List<JsonObject> offered) {
        if (offered.isEmpty()) {
            return card.has("protocolVersion") ? "A2A " + string(card, "protocolVersion") : "no interface";
        }
        return offered.stream()
                .map(offer -> "A2A " + string(offer, "protocolVersion") + " over " + string(offer, "protocolBinding"))
                .collect(Collectors.joining(" and "));
    }
}
