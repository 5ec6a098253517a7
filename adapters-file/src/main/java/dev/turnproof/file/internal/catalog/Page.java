package dev.turnproof.file.internal.catalog;

import dev.turnproof.file.internal.disk.DiskFile;
import dev.turnproof.file.internal.disk.Frame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A node of the {@link Tree}, edited as bytes. An entry is named by its offset in the page. Unused bytes are zero, so
 * a removed entry leaves nothing behind.
 *
 * <pre>checksum:4 leaf:1 end:2 (keyLength:2 valueLength:2 key value)...</pre>
 */
final class Page {
    static final int BYTES = 4096;
    static final int FIRST = 7;
    /** Small enough that both halves of a split always fit. */
    static final int LARGEST_ENTRY = BYTES / 4;

    static final int ENTRY_HEADER = 4;

    final int number;
    /** Has room to be overfull until it is split. */
    private final byte[] bytes = new byte[BYTES + LARGEST_ENTRY + LARGEST_ENTRY / 4];

    private int end = FIRST;
    private boolean changed;

    Page(int number, boolean leaf) {
        this.number = number;
        clear(leaf);
    }

    static Page read(DiskFile file, int number) throws IOException {
        var page = new Page(number, true);
        file.read((long) number * BYTES, page.bytes, BYTES);
        if (ByteBuffer.wrap(page.bytes).getInt() != page.checksum()) {
            throw new StaleCatalogException("page " + number + " is damaged");
        }
        page.end = page.shortAt(5);
        page.changed = false;
        return page;
    }

    void writeIfChanged(DiskFile file) throws IOException {
        if (changed) {
            ByteBuffer.wrap(bytes).putShort(5, (short) end).putInt(0, checksum());
            file.write((long) number * BYTES, bytes, BYTES);
            changed = false;
        }
    }

    boolean isLeaf() {
        return bytes[4] == 1;
    }

    /** The offset after the last entry, which is also how full the page is. */
    int end() {
        return end;
    }

    int next(int entry) {
        return entry + ENTRY_HEADER + shortAt(entry) + shortAt(entry + 2);
    }

    byte[] key(int entry) {
        return Arrays.copyOfRange(bytes, entry + ENTRY_HEADER, entry + ENTRY_HEADER + shortAt(entry));
    }

    byte[] value(int entry) {
        return Arrays.copyOfRange(bytes, entry + ENTRY_HEADER + shortAt(entry), next(entry));
    }

    int child(int entry) {
        return ByteBuffer.wrap(bytes).getInt(next(entry) - Integer.BYTES);
    }

    int compare(int entry, byte[] key) {
        int from = entry + ENTRY_HEADER;
        return Arrays.compareUnsigned(bytes, from, from + shortAt(entry), key, 0, key.length);
    }

    /** The last entry whose key is not above this one, or else the first. */
    int floor(byte[] key) {
        int floor = FIRST;
        for (int entry = next(FIRST); entry < end && compare(entry, key) <= 0; entry = next(entry)) {
            floor = entry;
        }
        return floor;
    }

    void insert(int at, byte[] key, byte[] value) {
        int length = ENTRY_HEADER + key.length + value.length;
        System.arraycopy(bytes, at, bytes, at + length, end - at);
        ByteBuffer.wrap(bytes, at, length)
                .putShort((short) key.length)
                .putShort((short) value.length)
                .put(key)
                .put(value);
        resize(end + length);
    }

    void insertChild(int at, Page child) {
        insert(
                at,
                child.key(FIRST),
                ByteBuffer.allocate(Integer.BYTES).putInt(child.number).array());
    }

    void remove(int entry) {
        int next = next(entry);
        System.arraycopy(bytes, next, bytes, entry, end - next);
        resize(end - (next - entry));
    }

    /** Moves the entries from that one on to the end of the other page. */
    void moveTo(Page other, int from) {
        System.arraycopy(bytes, from, other.bytes, other.end, end - from);
        other.resize(other.end + end - from);
        resize(from);
    }

    int middle() {
        int entry = FIRST;
        while (entry < end / 2) {
            entry = next(entry);
        }
        return entry;
    }

    void clear(boolean leaf) {
        bytes[4] = (byte) (leaf ? 1 : 0);
        resize(FIRST);
    }

    private void resize(int newEnd) {
        if (newEnd < end) {
            Arrays.fill(bytes, newEnd, end, (byte) 0);
        }
        end = newEnd;
        changed = true;
    }

    private int checksum() {
        return Frame.checksum(bytes, Integer.BYTES, BYTES) ^ number;
    }

    private int shortAt(int index) {
        return (bytes[index] & 0xff) << 8 | (bytes[index + 1] & 0xff);
    }
}
