package dev.turnproof.file.internal.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads and checks the frames of one file, through a window that widens while reading goes forward. */
final class FrameReader {
    private static final int NARROWEST = 2 << 10;
    private static final int WIDEST = 128 << 10;

    private final DiskFile file;
    private final long size;
    private byte[] window = new byte[0];
    private long windowStart;

    FrameReader(DiskFile file) throws IOException {
        this.file = file;
        this.size = file.size();
    }

    long size() {
        return size;
    }

    /** Null unless an intact frame starts there and ends inside the file. Its body is not checked. */
    @Nullable
    Frame frameAt(long salt, long offset) throws IOException {
        var fixed = ByteBuffer.wrap(bytes(offset, Frame.FIXED_BYTES));
        int labelLength = fixed.getInt(4);
        int bodyLength = fixed.getInt(8);
        long prefixLength = Frame.prefixLength(labelLength, bodyLength);
        long length = prefixLength + bodyLength;
        if (labelLength <= 0 || bodyLength < 0 || length > Math.min(size - offset, RecordLog.LARGEST_FRAME)) {
            return null;
        }
        var frame = new Frame(offset, bytes(offset, (int) prefixLength));
        return frame.isIntact(salt) ? frame : null;
    }

    /** Null if a block that the range touches is damaged. */
    byte @Nullable [] body(Frame frame, int from, int to) throws IOException {
        int start = from - from % Frame.BLOCK_BYTES;
        int end = Math.min(frame.bodyLength(), to + Math.floorMod(-to, Frame.BLOCK_BYTES));
        byte[] blocks = bytes(frame.bodyOffset() + start, end - start);
        if (!frame.holds(start, blocks)) {
            return null;
        }
        return blocks.length == to - from ? blocks : Arrays.copyOfRange(blocks, from - start, to - start);
    }

    /** Past the end of the file come zeros. */
    byte[] bytes(long position, int length) throws IOException {
        if (length == 0 || position >= size) {
            return new byte[length];
        }
        if (length >= WIDEST) {
            return read(position, length);
        }
        long windowEnd = windowStart + window.length;
        if (position < windowStart || position + length > windowEnd) {
            boolean forward = position >= windowStart && position <= windowEnd;
            int width = Math.max(NARROWEST, forward ? Math.min(WIDEST, 2 * window.length) : 0);
            window = read(position, (int) Math.max(length, Math.min(width, size - position)));
            windowStart = position;
        }
        int from = (int) (position - windowStart);
        return Arrays.copyOfRange(window, from, from + length);
    }

    private byte[] read(long position, int length) throws IOException {
        var bytes = new byte[length];
        file.read(position, bytes, length);
        return bytes;
    }
}
