package dev.turnproof.tck.internal.store.powerloss.disk;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.OpenOption;
import java.util.Set;

final class SimulatedChannel extends FileChannel {
    private static final int TRANSFER_BYTES = 1 << 20;

    private final Volume volume;
    private final SimulatedPath path;
    private final Node node;
    private final Set<OpenOption> options;
    private long position;

    private SimulatedChannel(Volume volume, SimulatedPath path, Node node, Set<OpenOption> options) {
        this.volume = volume;
        this.path = path;
        this.node = node;
        this.options = options;
    }

    static FileChannel open(Volume volume, SimulatedPath path, Set<? extends OpenOption> options) throws IOException {
        synchronized (volume) {
            boolean creates = writes(options)
                    && (options.contains(CREATE_NEW) || (options.contains(CREATE) && volume.find(path) == null));
            Node node = creates ? volume.create(path, false) : volume.require(path);
            if (writes(options) && node.directory) {
                throw new FileSystemException(path.toString(), null, "is a directory");
            }
            if (writes(options) && options.contains(TRUNCATE_EXISTING)) {
                volume.truncate(path, node, 0);
            }
            if (options.contains(DELETE_ON_CLOSE)) {
                volume.delete(path);
            }
            return new SimulatedChannel(volume, path, node, Set.copyOf(options));
        }
    }

    @Override
    public int read(ByteBuffer target, long from) throws IOException {
        requireOpen();
        if (writes(options) && !options.contains(READ)) {
            throw new NonReadableChannelException();
        }
        synchronized (volume) {
            byte[] bytes = node.read(from, target.remaining());
            target.put(bytes);
            return bytes.length == 0 && target.hasRemaining() ? -1 : bytes.length;
        }
    }

    @Override
    public int write(ByteBuffer source, long at) throws IOException {
        requireWritable();
        var bytes = new byte[source.remaining()];
        source.get(bytes);
        synchronized (volume) {
            volume.write(path, node, options.contains(APPEND) ? node.size() : at, bytes);
        }
        if (options.contains(SYNC) || options.contains(DSYNC)) {
            force(false);
        }
        return bytes.length;
    }

    @Override
    public synchronized int read(ByteBuffer target) throws IOException {
        int count = read(target, position);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public synchronized int write(ByteBuffer source) throws IOException {
        int count = write(source, position);
        position += count;
        return count;
    }

    @Override
    public synchronized long read(ByteBuffer[] targets, int offset, int length) throws IOException {
        long total = 0;
        for (int i = offset; i < offset + length; i++) {
            int count = read(targets[i]);
            if (count < 0) {
                return total == 0 ? -1 : total;
            }
            total += count;
        }
        return total;
    }

    @Override
    public synchronized long write(ByteBuffer[] sources, int offset, int length) throws IOException {
        long total = 0;
        for (int i = offset; i < offset + length; i++) {
            total += write(sources[i]);
        }
        return total;
    }

    @Override
    public synchronized long position() throws IOException {
        requireOpen();
        return options.contains(APPEND) ? size() : position;
    }

    @Override
    public synchronized FileChannel position(long newPosition) throws IOException {
        requireOpen();
        position = newPosition;
        return this;
    }

    @Override
    public long size() throws IOException {
        requireOpen();
        synchronized (volume) {
            return node.size();
        }
    }

    @Override
    public synchronized FileChannel truncate(long size) throws IOException {
        requireWritable();
        volume.truncate(path, node, size);
        return position(Math.min(position, size));
    }

    @Override
    public void force(boolean metadata) throws IOException {
        requireOpen();
        volume.sync(path, node);
    }

    @Override
    public long transferTo(long from, long count, WritableByteChannel target) throws IOException {
        var buffer = ByteBuffer.allocate((int) Math.min(count, size()));
        return read(buffer, from) <= 0 ? 0 : target.write(buffer.flip());
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long at, long count) throws IOException {
        long done = 0;
        var buffer = ByteBuffer.allocate((int) Math.min(count, TRANSFER_BYTES));
        while (source.read(buffer.clear().limit((int) Math.min(count - done, TRANSFER_BYTES))) > 0) {
            done += write(buffer.flip(), at + done);
        }
        return done;
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long from, long size) {
        throw volume.refuse("memory-mapped files");
    }

    @Override
    public FileLock lock(long from, long size, boolean shared) throws IOException {
        return tryLock(from, size, shared);
    }

    @Override
    public FileLock tryLock(long from, long size, boolean shared) throws IOException {
        requireOpen();
        return SimulatedLock.acquire(volume, node, this, from, size, shared);
    }

    @Override
    protected void implCloseChannel() {
        synchronized (volume) {
            volume.locks.removeIf(lock -> equals(lock.channel()));
        }
    }

    private static boolean writes(Set<? extends OpenOption> options) {
        return options.contains(WRITE) || options.contains(APPEND);
    }

    private void requireOpen() throws ClosedChannelException {
        if (!isOpen()) {
            throw new ClosedChannelException();
        }
    }

    private void requireWritable() throws ClosedChannelException {
        requireOpen();
        if (!writes(options)) {
            throw new NonWritableChannelException();
        }
    }
}
