package dev.turnproof.file.internal.catalog;

import dev.turnproof.file.internal.disk.DiskFile;
import dev.turnproof.file.internal.disk.Frame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The start of a catalog file, which says whether the rest can be believed.
 *
 * @param owner the presence of the instance that answers for pages not yet on disk, or one of the two constants
 * @param current false from before a session is written until the pages agree with it
 */
record Header(long owner, boolean current, int pageCount, int firstFree) {
    /** Every page is on disk. */
    static final long SETTLED = 0;
    /** Nothing can be believed. */
    static final long ABANDONED = 1;

    static final Header UNUSABLE = new Header(ABANDONED, false, Pages.ROOT, Pages.NONE);
    static final int BYTES = 25;

    private static final int MAGIC = 0x54504331; // TPC1

    static Header read(DiskFile file) throws IOException {
        var bytes = ByteBuffer.allocate(BYTES);
        file.read(0, bytes.array(), BYTES);
        var header = new Header(bytes.getLong(4), bytes.get(12) == 1, bytes.getInt(13), bytes.getInt(17));
        return Arrays.equals(header.encode(), bytes.array()) ? header : UNUSABLE;
    }

    Header with(long owner, boolean current) {
        return new Header(owner, current, pageCount, firstFree);
    }

    void write(DiskFile file) throws IOException {
        file.write(0, encode());
    }

    private byte[] encode() {
        var bytes = ByteBuffer.allocate(BYTES)
                .putInt(MAGIC)
                .putLong(owner)
                .put((byte) (current ? 1 : 0))
                .putInt(pageCount)
                .putInt(firstFree);
        return bytes.putInt(Frame.checksum(bytes.array(), 0, bytes.position())).array();
    }
}
