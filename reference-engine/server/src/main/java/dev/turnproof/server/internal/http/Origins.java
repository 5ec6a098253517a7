package dev.turnproof.server.internal.http;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpStatus;

/** The origins, besides the server's own, whose pages may use the API. */
public final class Origins {

    private static final Pattern ORIGIN =
            Pattern.compile("[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\\[[0-9a-f:]+])(:[0-9]{1,5})?");

    private final Set<String> allowed;

    /** @throws IllegalArgumentException if one of them is not an origin */
    public Origins(Collection<String> origins) {
        allowed = origins.stream().map(Origins::asBrowsersSendIt).collect(Collectors.toSet());
    }

    private static String asBrowsersSendIt(String given) {
        String origin = given.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("/$", "")
                .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
        if (!ORIGIN.matcher(origin).matches()) {
            throw new IllegalArgumentException("\"" + given + "\" is not an origin, such as https://app.example.com"
                    + " or http://localhost:3000, with no path and no wildcard");
        }
        return origin;
    }

    /** Browsers set both headers themselves, but send {@code Sec-Fetch-Site} only to HTTPS and loopback addresses. */
    public boolean admit(Exchange exchange) {
        if (named(exchange).isPresent()) {
            return true;
        }
        String own = "://" + exchange.header("Host").orElse("");
        return exchange.header("Sec-Fetch-Site")
                .map(site -> site.equals("same-origin") || site.equals("none"))
                .or(() -> exchange.header("Origin").map(origin -> origin.endsWith(own)))
                .orElse(true);
    }

    /** Lets an allowed page read the answer, refusals included. */
    void grant(Exchange exchange) {
        if (!allowed.isEmpty()) {
            exchange.set("Vary", "Origin");
        }
        named(exchange).ifPresent(origin -> {
            exchange.set("Access-Control-Allow-Origin", origin);
            exchange.set("Access-Control-Expose-Headers", "ETag, Location, Retry-After, Content-Disposition");
        });
    }

    /** Returns whether the request was an allowed page's preflight, which is now answered. */
    boolean answerPreflight(Exchange exchange, String methods) {
        if (!exchange.method().equals("OPTIONS") || named(exchange).isEmpty()) {
            return false;
        }
        exchange.set("Access-Control-Allow-Methods", methods);
        exchange.header("Access-Control-Request-Headers")
                .ifPresent(asked -> exchange.set("Access-Control-Allow-Headers", asked));
        exchange.set("Access-Control-Max-Age", "600");
        exchange.send(HttpStatus.NO_CONTENT_204);
        return true;
    }

    private Optional<String> named(Exchange exchange) {
        return exchange.header("Origin").filter(allowed::contains);
    }
}
