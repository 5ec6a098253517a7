package dev.turnproof.file.internal.disk;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * One record of a {@link RecordLog}: a label, which is read and checked with the frame, and a body, which is read and
 * checked in blocks and only on demand.
 *
 * <pre>checksum:4 labelLength:4 bodyLength:4 blockChecksum:4... label body</pre>
 */
public final class Frame {
    static final int FIXED_BYTES = 12;
    static final int BLOCK_BYTES = 64 << 10;

    private final long offset;
    private final byte[] prefix;

    /** @param prefix all that comes before the body */
    Frame(long offset, byte[] prefix) {
        this.offset = offset;
        this.prefix = prefix;
    }

    static Frame of(long salt, long offset, byte[] label, byte[] body) {
        var prefix = ByteBuffer.allocate(Math.toIntExact(prefixLength(label.length, body.length)));
        prefix.putInt(0).putInt(label.length).putInt(body.length);
        for (int from = 0; from < body.length; from += BLOCK_BYTES) {
            prefix.putInt(checksum(body, from, Math.min(body.length, from + BLOCK_BYTES)));
        }
        var frame = new Frame(offset, prefix.put(label).array());
        prefix.putInt(0, frame.checksum(salt));
        return frame;
    }

    static long prefixLength(int labelLength, int bodyLength) {
        return FIXED_BYTES + Integer.BYTES * (((long) bodyLength + BLOCK_BYTES - 1) / BLOCK_BYTES) + labelLength;
    }

    public static int checksum(byte[] bytes, int from, int to) {
        var crc = new CRC32C();
        crc.update(bytes, from, to - from);
        return (int) crc.getValue();
    }

    public long offset() {
        return offset;
    }

    public ByteBuffer label() {
        int length = intAt(4);
        return ByteBuffer.wrap(prefix, prefix.length - length, length);
    }

    public int bodyLength() {
        return intAt(8);
    }

    public long end() {
        return bodyOffset() + bodyLength();
    }

    byte[] prefix() {
        return prefix;
    }

    long bodyOffset() {
        return offset + prefix.length;
    }

    boolean isIntact(long salt) {
        return intAt(0) == checksum(salt);
    }

    /** @param blocks whole blocks of the body, starting at {@code start} */
    boolean holds(int start, byte[] blocks) {
        for (int from = 0; from < blocks.length; from += BLOCK_BYTES) {
            int expected = intAt(FIXED_BYTES + Integer.BYTES * ((start + from) / BLOCK_BYTES));
            if (expected != checksum(blocks, from, Math.min(blocks.length, from + BLOCK_BYTES))) {
                return false;
            }
        }
        return true;
    }

    /** With the salt and offset in it, bytes from another file, another place or a user's content never pass. */
    private int checksum(long salt) {
        var crc = new CRC32C();
        crc.update(ByteBuffer.allocate(16).putLong(salt).putLong(offset).array());
        crc.update(prefix, Integer.BYTES, prefix.length - Integer.BYTES);
        return (int) crc.getValue();
    }

    private int intAt(int index) {
        return ByteBuffer.wrap(prefix).getInt(index);
    }
}
