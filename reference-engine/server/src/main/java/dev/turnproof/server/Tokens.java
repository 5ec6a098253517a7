package dev.turnproof.server;

import dev.turnproof.api.id.Scope;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A fixed table of tokens and their scopes. Any change to the table voids the tickets issued under it. */
public final class Tokens implements Authenticator {

    private static final Pattern VISIBLE_ASCII = Pattern.compile("[!-~]+");
    private static final SecureRandom RANDOM = new SecureRandom();

    // Looked up by digest, so the time that a look-up takes says nothing about a token.
    private final Map<String, Scope> scopeByDigest = new HashMap<>();
    private final String ticketSecret;

    private Tokens(Map<String, Scope> scopeByToken) {
        scopeByToken.forEach((token, scope) -> scopeByDigest.put(digest(requireSendable(token)), scope));
        ticketSecret = new TreeMap<>(scopeByDigest).toString();
    }

    /** @throws IllegalArgumentException if a token could not be sent in a header */
    public static Tokens of(Map<String, Scope> scopeByToken) {
        return new Tokens(scopeByToken);
    }

    /** A new token of 192 random bits, which needs no escaping in a URL. */
    public static String random() {
        var bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return Base64.getUrlEncoder().encodeToString(bytes);
    }

    /** Returns the token if an {@code Authorization} header can carry it. */
    private static String requireSendable(String token) {
        if (!VISIBLE_ASCII.matcher(token).matches()) {
            throw new IllegalArgumentException("a token must be visible ASCII characters, without spaces");
        }
        return token;
    }

    public Set<Scope> scopes() {
        return Set.copyOf(scopeByDigest.values());
    }

    @Override
    public Optional<Scope> authenticate(String token) {
        return Optional.ofNullable(scopeByDigest.get(digest(token)));
    }

    @Override
    public Optional<String> ticketSecret() {
        return Optional.of(ticketSecret);
    }

    private static String digest(String token) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }
}
