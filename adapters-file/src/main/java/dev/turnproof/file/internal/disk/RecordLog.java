package dev.turnproof.file.internal.disk;

import dev.turnproof.api.error.CorruptRecordException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A file of one or more {@link Frame}s, open for one call under its lock.
 *
 * <pre>magic:4 salt:8 confirmed:8 checksum:4 frame... zeros</pre>
 *
 * <p>{@code confirmed} is the offset of the last frame known to be on disk. It is written after that frame's sync and
 * travels with the next one, so an append needs one sync, and a bad frame is still told apart: up to there it is
 * damage, and beyond it is a write that was cut short.
 */
public final class RecordLog implements Closeable {
    static final int LARGEST_FRAME = Integer.MAX_VALUE - 2 * Frame.BLOCK_BYTES;

    private static final int MAGIC = 0x54504c31; // TPL1
    private static final int HEADER_BYTES = 24;
    /** The file is whole, but its name may not be on disk yet. */
    private static final long NOTHING_CONFIRMED = 0;

    private static final int DISK_BLOCK = 4096;
    private static final int LARGEST_RESERVE = 64 << 10;

    private final Path path;
    private final DiskFile file;
    private final long salt;
    private FrameReader reader;
    private Frame last;

    private RecordLog(Path path, DiskFile file) throws IOException {
        this.path = path;
        this.file = file;
        this.reader = new FrameReader(file);
        var header = ByteBuffer.wrap(reader.bytes(0, HEADER_BYTES));
        this.salt = header.getLong(4);
        long confirmed = header.getLong(12);
        if (!Arrays.equals(header.array(), header(path, salt, confirmed))) {
            throw damagedAt(0);
        }
        this.last = at(Math.max(confirmed, HEADER_BYTES));
        recover(confirmed);
    }

    /**
     * Null if there is no such file.
     *
     * @throws CorruptRecordException if its header or last confirmed frame is damaged
     */
    public static @Nullable RecordLog open(Path path) throws IOException {
        DiskFile file;
        try {
            file = DiskFile.open(path);
        } catch (NoSuchFileException e) {
            return null;
        }
        try {
            return new RecordLog(path, file);
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    /** Creates or replaces the file, atomically and durably. */
    public static void create(Path path, Staging staging, byte[] label, byte[] body) throws IOException {
        long salt = ThreadLocalRandom.current().nextLong();
        staging.publish(path, file -> {
            file.write(0, header(path, salt, NOTHING_CONFIRMED));
            write(file, Frame.of(salt, HEADER_BYTES, label, body), body, 0);
        });
        try (var file = DiskFile.open(path)) {
            file.write(0, header(path, salt, HEADER_BYTES));
        }
    }

    /** Adds a frame durably. After that, the log can only be closed. */
    public void append(byte[] label, byte[] body) throws IOException {
        var frame = Frame.of(salt, last.end(), label, body);
        try {
            write(file, frame, body, reader.size());
            file.sync();
        } catch (IOException e) {
            // After a failed sync the bytes may stay readable without ever reaching the disk.
            file.truncate(last.end());
            throw e;
        }
        file.write(0, header(path, salt, frame.offset()));
    }

    public Frame first() throws IOException {
        return at(HEADER_BYTES);
    }

    public Frame last() {
        return last;
    }

    public @Nullable Frame after(Frame frame) throws IOException {
        return frame.offset() == last.offset() ? null : at(frame.end());
    }

    public Frame at(long offset) throws IOException {
        Frame frame = reader.frameAt(salt, offset);
        if (frame == null) {
            throw damagedAt(offset);
        }
        return frame;
    }

    public byte[] body(Frame frame) throws IOException {
        return body(frame, 0, frame.bodyLength());
    }

    public byte[] body(Frame frame, int from, int to) throws IOException {
        byte[] body = reader.body(frame, from, to);
        if (body == null) {
            throw damagedAt(frame.offset());
        }
        return body;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Keeps whole frames beyond the confirmed one and drops a torn one. Nobody sees a frame before it is on disk. */
    private void recover(long confirmed) throws IOException {
        Frame next = reader.frameAt(salt, last.end());
        while (next != null && reader.body(next, 0, next.bodyLength()) != null) {
            last = next;
            next = reader.frameAt(salt, last.end());
        }
        if (!Arrays.equals(reader.bytes(last.end(), Frame.FIXED_BYTES), new byte[Frame.FIXED_BYTES])) {
            file.truncate(last.end());
            reader = new FrameReader(file);
        }
        if (last.offset() != confirmed) {
            file.sync();
            Directories.syncParent(path);
            file.write(0, header(path, salt, last.offset()));
        }
    }

    /** A file grows ahead of its frames, because a sync that need not record a new size is much cheaper. */
    private static void write(DiskFile file, Frame frame, byte[] body, long fileSize) throws IOException {
        int zeros = 0;
        if (frame.end() > fileSize) {
            int reserve = (int) Math.min(fileSize / 4, LARGEST_RESERVE);
            zeros = reserve + Math.floorMod(-(frame.end() + reserve), DISK_BLOCK);
        }
        byte[] prefix = frame.prefix();
        if (body.length <= Frame.BLOCK_BYTES) {
            var whole = ByteBuffer.allocate(prefix.length + body.length + zeros);
            file.write(frame.offset(), whole.put(prefix).put(body).array());
        } else {
            file.write(frame.offset(), prefix);
            file.write(frame.bodyOffset(), body);
        }
    }

    /** The checksum covers the names of the file and its directory, so a whole file in the wrong place is damage too. */
    private static byte[] header(Path path, long salt, long confirmed) {
        var header =
                ByteBuffer.allocate(HEADER_BYTES).putInt(MAGIC).putLong(salt).putLong(confirmed);
        String place = path.getName(path.getNameCount() - 2) + "/" + path.getFileName();
        var checksum = new CRC32C();
        checksum.update(header.array(), 0, header.position());
        checksum.update(place.getBytes(StandardCharsets.UTF_8));
        return header.putInt((int) checksum.getValue()).array();
    }

    private CorruptRecordException damagedAt(long offset) {
        return new CorruptRecordException("the record at byte " + offset + " of " + path + " is damaged");
    }
}
