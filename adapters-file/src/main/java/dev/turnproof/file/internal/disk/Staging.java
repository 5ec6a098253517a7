package dev.turnproof.file.internal.disk;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A name out of every reader's sight, through which files appear and directories vanish in one step. It belongs to
 * whoever holds one lock, so anything found there was left by a crash.
 */
public final class Staging {
    /** Writes the content of a new file. */
    public interface Content {
        void writeTo(DiskFile file) throws IOException;
    }

    private final Path staged;
    private final @Nullable SpareSpace spare;

    public Staging(Path staged) {
        this(staged, null);
    }

    private Staging(Path staged, @Nullable SpareSpace spare) {
        this.staged = staged;
        this.spare = spare;
    }

    /** The same name, for a call that frees more than it writes. */
    public Staging borrowing(SpareSpace spare) {
        return new Staging(staged, spare);
    }

    /** Creates or replaces the target, atomically and durably. */
    public void publish(Path target, Content content) throws IOException {
        clear();
        try {
            stage(content);
        } catch (IOException e) {
            if (spare == null) {
                throw e;
            }
            spare.release();
            stage(content);
        }
        Files.move(staged, target, ATOMIC_MOVE);
        Directories.syncParent(target);
    }

    /** Removes a directory of files if it is there, atomically and durably. */
    public void discard(Path directory) throws IOException {
        clear();
        if (Directories.exists(directory)) {
            Files.move(directory, staged, ATOMIC_MOVE);
            Directories.syncParent(directory);
            deleteDirectory();
        }
    }

    public void clear() throws IOException {
        if (!Directories.exists(staged)) {
            return;
        }
        if (Files.isDirectory(staged)) {
            // Otherwise a power loss could undo the move and bring the directory back half empty.
            Directories.syncParent(staged);
            deleteDirectory();
        } else {
            Files.delete(staged);
        }
    }

    private void stage(Content content) throws IOException {
        try (var file = DiskFile.openOrCreate(staged)) {
            content.writeTo(file);
            file.sync();
        } catch (IOException e) {
            // A full disk must get its space back.
            Files.deleteIfExists(staged);
            throw e;
        }
    }

    private void deleteDirectory() throws IOException {
        Directories.forEach(staged, "", Files::delete);
        Files.delete(staged);
    }
}
