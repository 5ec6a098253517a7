package dev.turnproof.tck.internal.store.powerloss.disk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The smallest thing that reaches the disk whole or not at all. Files and directories are named by number. */
sealed interface Change {
    int SECTOR = 512;

    /** A sync of any one of these makes the change durable. */
    List<Integer> syncedWith();

    void applyTo(Nodes nodes);

    /** Bytes within one sector. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or handed out.
    record Data(int file, int position, byte[] bytes) implements Change {
        List<Integer> sector() {
            return List.of(file, position / SECTOR);
        }

        @Override
        public List<Integer> syncedWith() {
            return List.of(file);
        }

        @Override
        public void applyTo(Nodes nodes) {
            nodes.get(file, false).write(position, bytes);
        }
    }

    /** A file's new size: smaller after a truncation, larger ahead of the data of a write. */
    record Size(int file, int size, boolean grows) implements Change {
        @Override
        public List<Integer> syncedWith() {
            return List.of(file);
        }

        @Override
        public void applyTo(Nodes nodes) {
            Node node = nodes.get(file, false);
            node.resize(grows ? Math.max(size, node.size()) : size);
        }
    }

    /** A create, a delete or a rename: the node loses one name, gains one, or both. */
    record Naming(
            int node,
            boolean directory,
            @Nullable Name from,
            @Nullable Name to) implements Change {
        @Override
        public List<Integer> syncedWith() {
            if (from != null && to != null) {
                return List.of(from.directory(), to.directory());
            }
            return from != null ? List.of(from.directory()) : to != null ? List.of(to.directory()) : List.of();
        }

        @Override
        public void applyTo(Nodes nodes) {
            Node named = nodes.get(node, directory);
            if (from != null) {
                nodes.get(from.directory(), true).entries.remove(from.name(), named);
            }
            if (to != null) {
                nodes.get(to.directory(), true).entries.put(to.name(), named);
            }
        }
    }

    record Name(int directory, String name) {}
}
