package dev.turnproof.file.internal.disk;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Locks that hold against threads and processes, and that a kill frees: single bytes of an empty file.
 *
 * <p>POSIX drops all of a process's locks on a file when any channel to it closes, so a JVM has one channel for each
 * file. An interrupt would close that channel inside {@link FileChannel#lock}, so waiting is done by polling.
 */
public final class LockFile implements Closeable {
    public static final int STRIPES = 4096;

    private static final long FIRST_PRESENCE = 1L << 32;
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long SHORTEST_PAUSE_NANOS = 20_000;
    private static final long LONGEST_PAUSE_NANOS = 5_000_000;
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Map<Object, LockFile> OPEN = new HashMap<>();

    /** What is done under a lock. */
    public interface Work<T> {
        T run() throws IOException;
    }

    private final Object identity;
    private final FileChannel channel;
    private final Map<Integer, ReentrantLock> threadLocks = new ConcurrentHashMap<>();
    private int users;

    private LockFile(Object identity, FileChannel channel) {
        this.identity = identity;
        this.channel = channel;
    }

    /** Each call needs its own {@link #close}. */
    public static LockFile open(Path path) throws IOException {
        synchronized (OPEN) {
            Object identity = identityOf(path);
            LockFile file = OPEN.get(identity);
            if (file == null) {
                file = new LockFile(identity, FileChannel.open(path, READ, WRITE));
                OPEN.put(identity, file);
            }
            file.users++;
            return file;
        }
    }

    public <T> T holding(int stripe, Work<T> work) throws IOException {
        ReentrantLock threads = threadLocks.computeIfAbsent(stripe, unused -> new ReentrantLock());
        threads.lock();
        try {
            FileLock processes = acquireInTurn(stripe);
            try (processes) {
                return work.run();
            }
        } finally {
            threads.unlock();
        }
    }

    /** Locks a random byte. While it stays locked, there has been neither a kill of the caller nor a power loss. */
    public FileLock announcePresence() throws IOException {
        return await(FIRST_PRESENCE + (RANDOM.nextLong() >>> 3));
    }

    /** Probes are shared between processes and take turns within one, so that none is mistaken for a presence. */
    public synchronized boolean isPresent(long position) throws IOException {
        try (FileLock probe = tryLock(position, true)) {
            return probe == null;
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(identity);
                channel.close();
            }
        }
    }

    private static Object identityOf(Path path) throws IOException {
        try {
            Files.createFile(path);
        } catch (FileAlreadyExistsException expected) {
            // Every opener but the first finds it.
        }
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    /** A waiter holds the gate, so a busy process cannot take the lock again and again between the waiter's polls. */
    private FileLock acquireInTurn(int stripe) throws IOException {
        FileLock gate = await(2L * STRIPES + 2L * stripe);
        try (gate) {
            return await(2L * stripe);
        }
    }

    private FileLock await(long position) throws IOException {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (true) {
                FileLock lock = tryLock(position, false);
                if (lock != null) {
                    return lock;
                }
                long waited = System.nanoTime() - start;
                if (waited > PATIENCE.toNanos()) {
                    throw new IOException("another process has held a lock for " + PATIENCE.toSeconds() + " s");
                }
                interrupted |= Thread.interrupted();
                LockSupport.parkNanos(Math.min(LONGEST_PAUSE_NANOS, SHORTEST_PAUSE_NANOS + waited / 8));
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private @Nullable FileLock tryLock(long position, boolean shared) throws IOException {
        try {
            return channel.tryLock(position, 1, shared);
        } catch (OverlappingFileLockException heldInThisJvm) {
            return null;
        }
    }
}
