package dev.turnproof.file.internal.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Set;

/** An open file, used by one thread. An interrupt neither stops a call nor gets lost. */
public final class DiskFile implements Closeable {
    /** The JDK keeps, for each thread, a native buffer as large as its largest transfer. */
    private static final int TRANSFER_BYTES = 128 << 10;

    private static final Set<OpenOption> READ_ONLY = Set.of(READ);
    private static final Set<OpenOption> EXISTING = Set.of(READ, WRITE);
    private static final Set<OpenOption> NEW_OR_EXISTING = Set.of(READ, WRITE, CREATE);

    private interface Call<T> {
        T on(FileChannel channel) throws IOException;
    }

    private final Path path;
    private final Set<OpenOption> options;
    private FileChannel channel;

    private DiskFile(Path path, Set<OpenOption> options) throws IOException {
        this.path = path;
        this.options = options;
        this.channel = FileChannel.open(path, options);
    }

    public static DiskFile open(Path path) throws IOException {
        return new DiskFile(path, EXISTING);
    }

    public static DiskFile openOrCreate(Path path) throws IOException {
        return new DiskFile(path, NEW_OR_EXISTING);
    }

    static void syncDirectory(Path directory) throws IOException {
        try (var file = new DiskFile(directory, READ_ONLY)) {
            file.sync(true);
        }
    }

    /** Fills the start of the array and returns how many bytes it got: fewer only at the end of the file. */
    public int read(long position, byte[] into, int length) throws IOException {
        int done = 0;
        while (done < length) {
            int from = done;
            int count = call(open -> open.read(slice(into, from, length), position + from));
            if (count < 0) {
                break;
            }
            done += count;
        }
        return done;
    }

    public void write(long position, byte[] bytes) throws IOException {
        write(position, bytes, bytes.length);
    }

    public void write(long position, byte[] bytes, int length) throws IOException {
        int done = 0;
        while (done < length) {
            int from = done;
            done += call(open -> open.write(slice(bytes, from, length), position + from));
        }
    }

    public long size() throws IOException {
        return call(FileChannel::size);
    }

    public void truncate(long size) throws IOException {
        call(open -> open.truncate(size));
    }

    public void sync() throws IOException {
        sync(false);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private void sync(boolean metadata) throws IOException {
        call(open -> {
            open.force(metadata);
            return open;
        });
    }

    private static ByteBuffer slice(byte[] bytes, int from, int to) {
        return ByteBuffer.wrap(bytes, from, Math.min(to - from, TRANSFER_BYTES));
    }

    /** An interrupt closes the channel. Every call names its position, so it is safe to repeat on a new one. */
    private <T> T call(Call<T> call) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    return call.on(channel);
                } catch (ClosedByInterruptException e) {
                    interrupted |= Thread.interrupted();
                    channel = FileChannel.open(path, options);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
