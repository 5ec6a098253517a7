package dev.turnproof.file.internal.catalog;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A B+tree of byte strings, changed in place. An inner entry holds exactly the lowest key of its child, so a removed
 * key is gone from every level. The empty key is always there, so every other key has an entry below it.
 */
final class Tree {
    private final Pages pages;

    Tree(Pages pages) {
        this.pages = pages;
    }

    static Tree createIn(Pages empty) throws IOException {
        empty.allocate(true).insert(Page.FIRST, new byte[0], new byte[0]);
        return new Tree(empty);
    }

    /** @throws StaleCatalogException if the key is there */
    void add(byte[] key, byte[] value) throws IOException {
        editRoot(key, value);
    }

    /** @throws StaleCatalogException if the key is not there */
    void remove(byte[] key) throws IOException {
        editRoot(key, null);
    }

    /** The first entries whose keys lie strictly between the two. */
    NavigableMap<byte[], byte[]> between(byte[] low, byte[] high, int limit) throws IOException {
        var found = new TreeMap<byte[], byte[]>(Arrays::compareUnsigned);
        collect(pages.get(Pages.ROOT), low, high, limit, found);
        return found;
    }

    private void collect(Page page, byte[] low, byte[] high, int limit, Map<byte[], byte[]> found) throws IOException {
        for (int entry = page.floor(low);
                entry < page.end() && found.size() < limit && page.compare(entry, high) < 0;
                entry = page.next(entry)) {
            if (!page.isLeaf()) {
                collect(pages.get(page.child(entry)), low, high, limit, found);
            } else if (page.compare(entry, low) > 0) {
                found.put(page.key(entry), page.value(entry));
            }
        }
    }

    private void editRoot(byte[] key, byte @Nullable [] value) throws IOException {
        Page root = pages.get(Pages.ROOT);
        edit(root, key, value);
        if (root.end() > Page.BYTES) {
            Page child = pages.allocate(root.isLeaf());
            root.moveTo(child, Page.FIRST);
            root.clear(false);
            root.insertChild(Page.FIRST, child);
            split(root, Page.FIRST, child);
        }
        while (!root.isLeaf() && root.next(Page.FIRST) == root.end()) {
            Page only = pages.get(root.child(Page.FIRST));
            root.clear(only.isLeaf());
            only.moveTo(root, Page.FIRST);
            pages.free(only);
            if (root.isLeaf()) {
                pages.keepOnlyRoot();
            }
        }
    }

    private void edit(Page page, byte[] key, byte @Nullable [] value) throws IOException {
        int entry = page.floor(key);
        if (!page.isLeaf()) {
            Page child = pages.get(page.child(entry));
            edit(child, key, value);
            rebalance(page, entry, child);
        } else if ((page.compare(entry, key) == 0) != (value == null)) {
            throw new StaleCatalogException("an entry disagrees with its session");
        } else if (value == null) {
            page.remove(entry);
        } else {
            page.insert(page.next(entry), key, value);
        }
    }

    private void rebalance(Page parent, int entry, Page child) throws IOException {
        if (child.end() == Page.FIRST) {
            parent.remove(entry);
            pages.free(child);
            return;
        }
        if (parent.compare(entry, child.key(Page.FIRST)) != 0) {
            parent.remove(entry);
            parent.insertChild(entry, child);
        }
        if (child.end() > Page.BYTES) {
            split(parent, entry, child);
        } else if (child.end() < Page.BYTES / 4 && parent.next(entry) < parent.end()) {
            Page sibling = pages.get(parent.child(parent.next(entry)));
            if (child.end() + sibling.end() <= Page.BYTES) {
                sibling.moveTo(child, Page.FIRST);
                parent.remove(parent.next(entry));
                pages.free(sibling);
            }
        }
    }

    private void split(Page parent, int entry, Page child) throws IOException {
        Page right = pages.allocate(child.isLeaf());
        child.moveTo(right, child.middle());
        parent.insertChild(parent.next(entry), right);
    }
}
