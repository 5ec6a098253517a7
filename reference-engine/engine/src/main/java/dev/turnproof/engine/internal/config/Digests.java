package dev.turnproof.engine.internal.config;

import dev.turnproof.api.json.Json;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.UUID;

/** Names that are derived from text, and are safe as ids and file names whatever the text holds. */
public final class Digests {
    private Digests() {}

    public static String hex(String text) {
        return HexFormat.of().formatHex(sha256(text), 0, 16);
    }

    /** A version 8 UUID, so that a store with UUID columns takes it. */
    public static String uuid(String text) {
        var bytes = ByteBuffer.wrap(sha256(text));
        long high = (bytes.getLong() & ~0xF000L) | 0x8000L;
        long low = (bytes.getLong() >>> 2) | Long.MIN_VALUE;
        return new UUID(high, low).toString();
    }

    private static byte[] sha256(String text) {
        try {
            // The JSON form keeps unpaired surrogates apart, which plain UTF-8 would not.
            return MessageDigest.getInstance("SHA-256").digest(Json.of(text).toBytes());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
