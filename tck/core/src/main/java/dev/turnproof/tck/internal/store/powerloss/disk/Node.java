package dev.turnproof.tck.internal.store.powerloss.disk;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** The content of a file or a directory, as a reader sees it. */
final class Node {
    final int id;
    final boolean directory;
    final Map<String, Node> entries = new TreeMap<>();

    private byte[] bytes = new byte[0];
    private int size;

    Node(int id, boolean directory) {
        this.id = id;
        this.directory = directory;
    }

    int size() {
        return size;
    }

    byte[] read(long position, int length) {
        int from = (int) Math.min(position, size);
        return Arrays.copyOfRange(bytes, from, from + Math.min(length, size - from));
    }

    void write(int position, byte[] data) {
        resize(Math.max(size, position + data.length));
        System.arraycopy(data, 0, bytes, position, data.length);
    }

    void resize(int newSize) {
        if (newSize > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(newSize, 2 * bytes.length));
        } else if (newSize < size) {
            Arrays.fill(bytes, newSize, size, (byte) 0);
        }
        size = newSize;
    }
}
