package dev.turnproof.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.id.Scope;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that pass one combination of filters. Their keys are a common prefix and then the sort key, so a page is
 * a range of a single column. Given several columns, planners pick an index or a scan that reads the whole scope.
 */
final class CatalogRange {
    /** Above the first byte of every sort key. */
    private static final byte[] END = {2};

    private final byte[] prefix;

    /** No id holds a control character, so these separators cannot be mistaken. */
    CatalogRange(Scope scope, @Nullable String workspaceId, boolean archived) {
        String workspace = workspaceId == null ? "" : "\n" + workspaceId;
        this.prefix = (scope.id() + workspace + (archived ? "\1" : "\0")).getBytes(UTF_8);
    }

    static byte[] sortKeyOf(byte[] key) {
        int end = 0;
        while (key[end] != 0 && key[end] != 1) {
            end++;
        }
        return Arrays.copyOfRange(key, end + 1, key.length);
    }

    byte[] key(byte[] sortKey) {
        return ByteBuffer.allocate(prefix.length + sortKey.length)
                .put(prefix)
                .put(sortKey)
                .array();
    }

    byte[] end() {
        return key(END);
    }
}
