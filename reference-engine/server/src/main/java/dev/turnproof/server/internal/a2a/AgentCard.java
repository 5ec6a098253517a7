package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.server.internal.http.Exchange;
import org.eclipse.jetty.http.HttpStatus;

/** What an A2A client reads first. It needs no token, so it says nothing of the model or the tools. */
public final class AgentCard {

    public static final String PATH = "/.well-known/agent-card.json";

    private static final JsonObject CARD = JsonObject.parse("""
            {"name": "Turnproof reference engine",
             "description": "A chat agent that keeps its conversations, and asks before it runs a tool that needs approval.",
             "version": "1",
             "capabilities": {"streaming": true, "pushNotifications": false, "extendedAgentCard": false},
             "securitySchemes": {"token": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}},
             "securityRequirements": [{"schemes": {"token": {"list": []}}}],
             "defaultInputModes": ["text/plain", "application/json"],
             "defaultOutputModes": ["text/plain", "application/json"],
             "skills": [{"id": "chat", "name": "Chat", "description": "Answers a prompt in its context.", "tags": ["chat"]}]}
            """);

    private AgentCard() {}

    /** The address is the one that this client used, so no shared cache may keep the card. */
    public static void send(Exchange exchange) {
        String scheme = exchange.header("X-Forwarded-Proto")
                        .filter("https"::equalsIgnoreCase)
                        .isPresent()
                ? "https"
                : "http";
        JsonObject binding = JsonObject.EMPTY
                .with("url", scheme + "://" + exchange.authority() + A2aEndpoint.PATH)
                .with("protocolBinding", "JSONRPC")
                .with("protocolVersion", A2aEndpoint.VERSION);
        exchange.set("Cache-Control", "private, max-age=300");
        exchange.send(HttpStatus.OK_200, CARD.with("supportedInterfaces", JsonArray.of(binding)));
    }
}
