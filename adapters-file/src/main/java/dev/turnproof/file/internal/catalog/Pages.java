package dev.turnproof.file.internal.catalog;

import dev.turnproof.file.internal.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The pages that one call has touched. Page 0 is the file's header, and free pages form a chain. */
final class Pages {
    static final int ROOT = 1;
    static final int NONE = 0;

    private final DiskFile file;
    private final Map<Integer, Page> touched = new HashMap<>();
    private int count;
    private int firstFree;

    Pages(DiskFile file, int count, int firstFree) {
        this.file = file;
        this.count = count;
        this.firstFree = firstFree;
    }

    int count() {
        return count;
    }

    int firstFree() {
        return firstFree;
    }

    int touched() {
        return touched.size();
    }

    Page get(int number) throws IOException {
        Page page = touched.get(number);
        if (page == null) {
            page = Page.read(file, number);
            touched.put(number, page);
        }
        return page;
    }

    Page allocate(boolean leaf) throws IOException {
        int number = firstFree;
        if (number == NONE) {
            number = count++;
        } else {
            firstFree = get(number).child(Page.FIRST);
        }
        var page = new Page(number, leaf);
        touched.put(number, page);
        return page;
    }

    void free(Page page) {
        page.clear(false);
        page.insert(
                Page.FIRST,
                new byte[0],
                ByteBuffer.allocate(Integer.BYTES).putInt(firstFree).array());
        firstFree = page.number;
    }

    /** Gives the space of all pages but the root back to the file system. */
    void keepOnlyRoot() throws IOException {
        touched.keySet().removeIf(number -> number != ROOT);
        count = ROOT + 1;
        firstFree = NONE;
        file.truncate((long) count * Page.BYTES);
    }

    void flush() throws IOException {
        for (Page page : touched.values()) {
            page.writeIfChanged(file);
        }
        touched.clear();
    }
}
