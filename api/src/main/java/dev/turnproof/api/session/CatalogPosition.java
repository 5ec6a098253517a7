package dev.turnproof.api.session;

import dev.turnproof.api.error.InvalidCursorException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;

/** A place in the catalog order: pinned first, then newest first, then by the id's UTF-8 bytes. */
public record CatalogPosition(boolean pinned, Instant updatedAt, String id) implements Comparable<CatalogPosition> {
    private static final byte CURSOR_VERSION = 1;
    private static final int ID_OFFSET = 1 + Long.BYTES;
    private static final int CURSOR_HEADER = 1 + Integer.BYTES;

    /**
     * At most 264 bytes whose unsigned order is the catalog order. Kept in an indexed binary column, they make a page
     * {@code WHERE sort_key > ? ORDER BY sort_key} under any collation.
     */
    public byte[] sortKey() {
        byte[] utf8 = id.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(ID_OFFSET + utf8.length)
                .put((byte) (pinned ? 0 : 1))
                .putLong(updatedAt.toEpochMilli() ^ Long.MAX_VALUE)
                .put(utf8)
                .array();
    }

    public static CatalogPosition fromSortKey(byte[] key) {
        return new CatalogPosition(
                key[0] == 0,
                Instant.ofEpochMilli(ByteBuffer.wrap(key).getLong(1) ^ Long.MAX_VALUE),
                new String(key, ID_OFFSET, key.length - ID_OFFSET, StandardCharsets.UTF_8));
    }

    /** The cursor of the page that starts after this place. It is safe in a URL. */
    public String cursor() {
        byte[] key = sortKey();
        var checksum = new CRC32();
        checksum.update(key);
        var bytes = ByteBuffer.allocate(CURSOR_HEADER + key.length)
                .put(CURSOR_VERSION)
                .putInt((int) checksum.getValue())
                .put(key);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }

    /** @throws InvalidCursorException unless {@link #cursor()} made the string */
    public static CatalogPosition fromCursor(String cursor) {
        byte[] bytes;
        try {
            bytes = Base64.getUrlDecoder().decode(cursor);
        } catch (IllegalArgumentException e) {
            throw new InvalidCursorException();
        }
        if (bytes.length > CURSOR_HEADER + ID_OFFSET) {
            CatalogPosition position = fromSortKey(Arrays.copyOfRange(bytes, CURSOR_HEADER, bytes.length));
            if (position.cursor().equals(cursor)) {
                return position;
            }
        }
        throw new InvalidCursorException();
    }

    @Override
    public int compareTo(CatalogPosition other) {
        if (pinned != other.pinned) {
            return pinned ? -1 : 1;
        }
        int byTime = other.updatedAt.compareTo(updatedAt);
        return byTime != 0 ? byTime : Arrays.compareUnsigned(sortKey(), other.sortKey());
    }
}
