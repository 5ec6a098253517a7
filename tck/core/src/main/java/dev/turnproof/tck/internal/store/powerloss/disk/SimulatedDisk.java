package dev.turnproof.tck.internal.store.powerloss.disk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.Random;

/**
 * A disk in memory that can be seen as it would be after a crash at any earlier step.
 *
 * <p>It promises what POSIX does and little more. Syncing a file makes its content durable, but not its name; that
 * takes a sync of the directory. A rename is atomic, and so is a write within one sector of 512 bytes.
 */
public final class SimulatedDisk {
    /** Which changes survive one power loss. Equal outcomes leave equal disks. */
    public record Outcome(BitSet kept) {}

    private final Path realDirectory;
    private final Volume volume;
    private final SimulatedFileSystem fileSystem;

    private SimulatedDisk(Path realDirectory, Volume volume) {
        this.realDirectory = realDirectory;
        this.volume = volume;
        this.fileSystem = new SimulatedFileSystem(volume, realDirectory.getFileSystem());
    }

    /**
     * A disk with one empty directory.
     *
     * @param realDirectory lends its name, so a store that turns the path into a string writes nowhere else
     */
    public static SimulatedDisk namedAfter(Path realDirectory) {
        var disk = new SimulatedDisk(realDirectory.toAbsolutePath(), new Volume(new Nodes(), new Journal()));
        try {
            Files.createDirectories(disk.directory());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        disk.syncAll();
        return disk;
    }

    public Path directory() {
        return fileSystem.wrap(realDirectory);
    }

    /** How many system calls have changed or synced something. */
    public int steps() {
        synchronized (volume) {
            return volume.journal.steps();
        }
    }

    /** @param step counted from 1 */
    public String describe(int step) {
        synchronized (volume) {
            return volume.journal.describe(step);
        }
    }

    public void syncAll() {
        synchronized (volume) {
            volume.journal.sync(change -> true);
        }
    }

    /** What a store asked for that this disk cannot simulate. */
    public Optional<String> unsupported() {
        return Optional.ofNullable(volume.unsupported);
    }

    public Outcome losePower(int afterSteps, Loss loss, Random random) {
        synchronized (volume) {
            Journal journal = volume.journal;
            return new Outcome(journal.surviving(afterSteps, loss.survivors(journal.unsyncedAt(afterSteps), random)));
        }
    }

    public SimulatedDisk after(Outcome outcome) {
        return replay(outcome.kept(), Integer.MAX_VALUE);
    }

    /** The disk as the next process finds it: all that was written is there, but no more of it is synced. */
    public SimulatedDisk afterKill(int afterSteps) {
        synchronized (volume) {
            return replay(volume.journal.surviving(afterSteps, change -> true), afterSteps);
        }
    }

    private SimulatedDisk replay(BitSet kept, int syncedByStep) {
        synchronized (volume) {
            var nodes = new Nodes();
            return new SimulatedDisk(
                    realDirectory, new Volume(nodes, volume.journal.replay(kept, syncedByStep, nodes)));
        }
    }
}
