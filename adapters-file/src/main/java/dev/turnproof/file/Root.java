package dev.turnproof.file;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.file.internal.Layout;
import dev.turnproof.file.internal.catalog.Catalog;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.LockFile;
import dev.turnproof.file.internal.disk.SpareSpace;
import dev.turnproof.file.internal.disk.Staging;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Pattern;

/** One instance's hold on a store's directory. Every call works on one directory below it, under that one's lock. */
final class Root implements Catalog.Instance {
    private static final int MOST_OWNED_CATALOGS = 4096;
    private static final String STAGED_SUFFIX = ".staged";
    private static final Pattern STAGED_NAME = Pattern.compile("(\\d{1,4})\\" + STAGED_SUFFIX);

    interface Call<T> {
        T run(Staging staging) throws IOException;
    }

    interface Task {
        void run(Staging staging) throws IOException;
    }

    private final Layout layout;
    private final LockFile locks;
    private final SpareSpace spare;
    private final FileLock presence;
    private final Queue<Path> ownedCatalogs = new LinkedBlockingQueue<>();
    /** Closing frees the locks, so it waits for the calls that rely on them. */
    private final ReentrantReadWriteLock calls = new ReentrantReadWriteLock();

    private boolean closed;

    private Root(Layout layout, LockFile locks) throws IOException {
        this.layout = layout;
        this.locks = locks;
        this.spare = new SpareSpace(layout.spare());
        prepare();
        spare.reclaim();
        this.presence = locks.announcePresence();
    }

    static Root open(Path directory) {
        var layout = new Layout(directory.toAbsolutePath());
        try {
            if (Files.isRegularFile(layout.root())) {
                throw new NotDirectoryException(layout.root().toString());
            }
            if (!Format.isMarked(layout)) {
                Directories.createPrivate(layout.root());
            }
            LockFile locks = LockFile.open(layout.lock());
            try {
                return new Root(layout, locks);
            } catch (IOException | RuntimeException e) {
                locks.close();
                throw e;
            }
        } catch (IOException e) {
            throw new StorageException("cannot open a file store in " + layout.root() + ": " + e, e);
        }
    }

    Layout layout() {
        return layout;
    }

    <T> T call(Path directory, Call<T> call) {
        calls.readLock().lock();
        try {
            if (closed) {
                throw new StorageException("the file store in " + layout.root() + " is closed");
            }
            settleDownTo(MOST_OWNED_CATALOGS);
            return holding(stripeOf(directory), call);
        } catch (IOException e) {
            throw failure(e);
        } finally {
            calls.readLock().unlock();
        }
    }

    void run(Path directory, Task task) {
        call(directory, asCall(task));
    }

    /** For a call that frees space in the end, and so has to work on a full disk. */
    <T> T free(Path directory, Call<T> call) {
        return call(directory, staging -> {
            try {
                return call.run(staging.borrowing(spare));
            } finally {
                spare.reclaim();
            }
        });
    }

    void close() {
        calls.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                try (locks;
                        presence) {
                    settleDownTo(0);
                }
            }
        } catch (IOException e) {
            throw failure(e);
        } finally {
            calls.writeLock().unlock();
        }
    }

    @Override
    public long presence() {
        return presence.position();
    }

    @Override
    public boolean isPresent(long other) throws IOException {
        return locks.isPresent(other);
    }

    @Override
    public void owns(Path catalog) {
        ownedCatalogs.add(catalog);
    }

    private void prepare() throws IOException {
        if (!Format.isMarked(layout)) {
            holding(0, asCall(staging -> {
                if (!Format.isMarked(layout)) {
                    Format.setUp(layout, staging);
                }
            }));
        }
        Format.createTopDirectories(layout);
        Directories.forEach(layout.staging(), STAGED_SUFFIX, leftover -> {
            var name = STAGED_NAME.matcher(String.valueOf(leftover.getFileName()));
            if (name.matches()) {
                holding(Integer.parseInt(name.group(1)) % LockFile.STRIPES, asCall(Staging::clear));
            }
        });
    }

    private void settleDownTo(int most) throws IOException {
        while (ownedCatalogs.size() > most) {
            Path path = ownedCatalogs.poll();
            if (path != null) {
                holding(stripeOf(requireNonNull(path.getParent())), asCall(staging -> Catalog.settle(path, this)));
            }
        }
    }

    private <T> T holding(int stripe, Call<T> call) throws IOException {
        return locks.holding(stripe, () -> call.run(new Staging(layout.staging().resolve(stripe + STAGED_SUFFIX))));
    }

    /** Every process must pick the same stripe, wherever it sees the root; the hash of a string is specified. */
    private static int stripeOf(Path directory) {
        return Math.floorMod(String.valueOf(directory.getFileName()).hashCode(), LockFile.STRIPES);
    }

    private static Call<Boolean> asCall(Task task) {
        return staging -> {
            task.run(staging);
            return true;
        };
    }

    private StorageException failure(IOException e) {
        return new StorageException("the file store in " + layout.root() + " failed: " + e, e);
    }
}
