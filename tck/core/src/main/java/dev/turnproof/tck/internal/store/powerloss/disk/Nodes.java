package dev.turnproof.tck.internal.store.powerloss.disk;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files and directories by number. One exists, empty, from the first mention of its number. */
final class Nodes {
    static final int ROOT = 0;

    private final List<@Nullable Node> byId = new ArrayList<>(List.of(new Node(ROOT, true)));

    Node get(int id, boolean directory) {
        while (byId.size() <= id) {
            byId.add(null);
        }
        Node node = byId.get(id);
        if (node == null) {
            node = new Node(id, directory);
            byId.set(id, node);
        }
        return node;
    }

    Node create(boolean directory) {
        return get(byId.size(), directory);
    }
}
