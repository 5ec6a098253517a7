package dev.turnproof.server;

import dev.turnproof.api.id.Scope;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Origins;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides the scope of a request, or refuses it. */
final class Gate {

    private static final Pattern BEARER = Pattern.compile("Bearer +(\\S+)", Pattern.CASE_INSENSITIVE);

    private final Authenticator authenticator;
    private final Tickets tickets;
    private final Origins origins;

    Gate(Authenticator authenticator, Tickets tickets, Origins origins) {
        this.origins = origins;
        this.authenticator = authenticator;
        this.tickets = tickets;
    }

    Scope byToken(Exchange exchange) {
        return admit(
                exchange,
                exchange.header("Authorization")
                        .map(BEARER::matcher)
                        .filter(Matcher::matches)
                        .flatMap(bearer -> authenticator.authenticate(bearer.group(1))),
                "send a valid token as \"Authorization: Bearer TOKEN\"");
    }

    Scope byTokenOrTicket(Exchange exchange) {
        Optional<String> ticket = exchange.query("ticket");
        if (ticket.isEmpty() || exchange.header("Authorization").isPresent()) {
            return byToken(exchange);
        }
        return admit(
                exchange,
                tickets.verify(ticket.get(), exchange.sessionId()),
                "the ticket has expired, or was not issued for this session");
    }

    private Scope admit(Exchange exchange, Optional<Scope> scope, String advice) {
        Scope admitted = scope.orElseThrow(() -> new Problem(ProblemCode.UNAUTHORIZED, advice));
        if (!origins.admit(exchange)) {
            throw new Problem(
                    ProblemCode.CROSS_ORIGIN,
                    "a page of another origin may not use this API, unless the server names that origin");
        }
        return admitted;
    }
}
