package dev.turnproof.server;

import dev.turnproof.api.id.Scope;
import java.util.Optional;

/** Says whose bearer token a request carries. Nothing else in a request decides its scope. */
@FunctionalInterface
public interface Authenticator {

    /** The token's scope, or empty to answer 401. */
    Optional<Scope> authenticate(String token);

    /**
     * The secret that signs tickets. Servers with the same secret accept each other's tickets; with none, a ticket is
     * good only on the server that issued it, until that stops.
     */
    default Optional<String> ticketSecret() {
        return Optional.empty();
    }
}
