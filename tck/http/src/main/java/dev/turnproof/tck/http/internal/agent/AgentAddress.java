package dev.turnproof.tck.http.internal.agent;

import dev.turnproof.api.id.Scope;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where an agent is, and how each scope proves itself there.
 *
 * @param tokens empty where the check was given none
 */
public record AgentAddress(URI uri, Function<Scope, Optional<String>> tokens) {
    /** A request of that scope to a path, with any query, on the agent's own host. */
    public HttpRequest.Builder request(Scope scope, URI target) {
        var request = HttpRequest.newBuilder(target);
        tokens.apply(scope).ifPresent(token -> request.header("Authorization", "Bearer " + token));
        return request;
    }
}
