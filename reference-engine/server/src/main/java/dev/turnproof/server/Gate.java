package dev.turnproof.server;

import dev.turnproof.api.id.Scope;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides the scope of a request, or refuses it. */
final class Gate {

    private static final Pattern BEARER = Pattern.compile("Bearer +(\\S+)", Pattern.CASE_INSENSITIVE);

    private final Authenticator authenticator;
    private final Tickets tickets;

    Gate(Authenticator authenticator, Tickets tickets) {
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

    private static Scope admit(Exchange exchange, Optional<Scope> scope, String advice) {
        Scope admitted = scope.orElseThrow(() -> new Problem(ProblemCode.UNAUTHORIZED, advice));
        if (comesFromAnotherOrigin(exchange)) {
            throw new Problem(ProblemCode.CROSS_ORIGIN, "a page of another origin may not use this API");
        }
        return admitted;
    }

    /** Browsers set both headers themselves, but send the first only to HTTPS and loopback addresses. */
    private static boolean comesFromAnotherOrigin(Exchange exchange) {
        Optional<String> site = exchange.header("Sec-Fetch-Site");
        if (site.isPresent()) {
            return !site.get().equals("same-origin") && !site.get().equals("none");
        }
        String own = "://" + exchange.header("Host").orElse("");
        return exchange.header("Origin").filter(origin -> !origin.endsWith(own)).isPresent();
    }
}
