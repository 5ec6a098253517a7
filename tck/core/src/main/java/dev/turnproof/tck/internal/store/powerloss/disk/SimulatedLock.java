package dev.turnproof.tck.internal.store.powerloss.disk;

import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;

/** A simulated disk has one process, so a lock is either granted at once or overlaps another of this JVM. */
final class SimulatedLock extends FileLock {
    private final Volume volume;
    private final Node file;

    private SimulatedLock(Volume volume, Node file, FileChannel channel, long position, long size, boolean shared) {
        super(channel, position, size, shared);
        this.volume = volume;
        this.file = file;
    }

    static FileLock acquire(Volume volume, Node file, FileChannel channel, long position, long size, boolean shared) {
        synchronized (volume) {
            for (SimulatedLock held : volume.locks) {
                if (held.file.equals(file) && held.overlaps(position, size)) {
                    throw new OverlappingFileLockException();
                }
            }
            var lock = new SimulatedLock(volume, file, channel, position, size, shared);
            volume.locks.add(lock);
            return lock;
        }
    }

    @Override
    public boolean isValid() {
        synchronized (volume) {
            return volume.locks.contains(this);
        }
    }

    @Override
    public void release() {
        synchronized (volume) {
            volume.locks.remove(this);
        }
    }
}
