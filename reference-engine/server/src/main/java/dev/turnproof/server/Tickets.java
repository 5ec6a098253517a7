package dev.turnproof.server;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Signed, expiring permissions to read one session's events and artifacts, for a browser's {@code EventSource} and
 * links, which cannot set a header. A cookie would also go to every other port of the host, and with requests that
 * other pages make.
 */
final class Tickets {

    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final String ALGORITHM = "HmacSHA256";
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final SecretKeySpec key;
    private final Clock clock;

    Tickets(String secret, Clock clock) {
        this.key = new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), ALGORITHM);
        this.clock = clock;
    }

    JsonObject issue(Scope scope, String sessionId) {
        Instant expiry = clock.instant().plus(LIFETIME);
        String claims = BASE64.encodeToString(JsonObject.EMPTY
                .with("scope", scope.id())
                .with("expiresAt", Times.format(expiry))
                .toBytes());
        return JsonObject.EMPTY
                .with("ticket", claims + "." + signature(claims, sessionId))
                .with("expiresAt", Times.format(expiry));
    }

    Optional<Scope> verify(String ticket, String sessionId) {
        String[] parts = ticket.split("\\.", -1);
        if (parts.length != 2 || !MessageDigest.isEqual(utf8(parts[1]), utf8(signature(parts[0], sessionId)))) {
            return Optional.empty();
        }
        JsonObject claims = JsonObject.parse(Base64.getUrlDecoder().decode(parts[0]));
        return clock.instant().isBefore(claims.required("expiresAt", Times::read))
                ? Optional.of(new Scope(claims.string("scope")))
                : Optional.empty();
    }

    private String signature(String claims, String sessionId) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return BASE64.encodeToString(mac.doFinal(utf8(claims + "." + sessionId)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has " + ALGORITHM, e);
        }
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
