package dev.turnproof.file.internal.catalog;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionSummary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Catalog entries in a {@link Tree}. A session is filed once under no workspace and once under its own, so that every
 * filter is one or two ranges of keys.
 *
 * <pre>workspace 0 archived:1 sortKey</pre>
 */
final class Index {
    /** Stands for an entry too large for a page, which is read from the session instead. */
    private static final byte[] SEE_SESSION = {};

    private static final byte[] ABOVE_SORT_KEYS = {2};

    private final Tree tree;

    Index(Tree tree) {
        this.tree = tree;
    }

    void add(CatalogEntry entry) throws IOException {
        byte[] value = entry.toJson().toBytes();
        for (byte[] key : keys(entry.summary())) {
            tree.add(key, Page.ENTRY_HEADER + key.length + value.length <= Page.LARGEST_ENTRY ? value : SEE_SESSION);
        }
    }

    void remove(SessionSummary session) throws IOException {
        for (byte[] key : keys(session)) {
            tree.remove(key);
        }
    }

    /** The next entries that match, one more than the query's limit if there are that many. */
    List<CatalogEntry> following(CatalogQuery query, byte[] afterSortKey, Source source) throws IOException {
        var entries = new ArrayList<CatalogEntry>();
        byte[] after = afterSortKey;
        while (entries.size() <= query.limit()) {
            var next = rawEntries(query, after, query.limit() + 1 - entries.size());
            if (next.isEmpty()) {
                break;
            }
            for (var raw : next.entrySet()) {
                after = raw.getKey();
                CatalogEntry entry = raw.getValue().length == 0
                        ? source.entry(CatalogPosition.fromSortKey(after).id())
                        : CatalogEntry.fromJson(JsonObject.parse(raw.getValue()));
                if (entry != null) {
                    entries.add(entry);
                }
            }
        }
        return entries;
    }

    private SortedMap<byte[], byte[]> rawEntries(CatalogQuery query, byte[] after, int limit) throws IOException {
        var bySortKey = new TreeMap<byte[], byte[]>(Arrays::compareUnsigned);
        for (boolean archived : query.archived() == null ? List.of(false, true) : List.of(query.archived())) {
            byte[] low = key(query.workspaceId(), archived, after);
            int prefix = low.length - after.length;
            tree.between(low, key(query.workspaceId(), archived, ABOVE_SORT_KEYS), limit)
                    .forEach((key, value) -> bySortKey.put(Arrays.copyOfRange(key, prefix, key.length), value));
        }
        while (bySortKey.size() > limit) {
            bySortKey.pollLastEntry();
        }
        return bySortKey;
    }

    private static List<byte[]> keys(SessionSummary session) {
        byte[] sortKey = session.position().sortKey();
        byte[] everywhere = key(null, session.archived(), sortKey);
        return session.workspaceId() == null
                ? List.of(everywhere)
                : List.of(everywhere, key(session.workspaceId(), session.archived(), sortKey));
    }

    private static byte[] key(@Nullable String workspaceId, boolean archived, byte[] sortKey) {
        byte[] workspace = workspaceId == null ? new byte[0] : workspaceId.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(workspace.length + 2 + sortKey.length)
                .put(workspace)
                .put((byte) 0)
                .put((byte) (archived ? 1 : 0))
                .put(sortKey)
                .array();
    }
}
