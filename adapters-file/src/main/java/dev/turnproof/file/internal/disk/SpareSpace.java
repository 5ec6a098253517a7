package dev.turnproof.file.internal.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * A file that only takes up space. Emptying or deleting a session has to write before it frees anything, so on a full
 * disk it borrows this.
 */
public final class SpareSpace {

    private static final System.Logger LOG = System.getLogger(SpareSpace.class.getName());

    /** Enough for an emptied session with the longest name. */
    private static final int BYTES = 96 << 10;

    private final Path file;

    public SpareSpace(Path file) {
        this.file = file;
    }

    /** Takes the space back, as far as there is any. */
    public void reclaim() {
        try {
            if (!Directories.exists(file) || Files.size(file) < BYTES) {
                // Zeros would take no space on a file system that compresses.
                var noise = new byte[BYTES];
                new SplittableRandom(1).nextBytes(noise);
                try (var spare = DiskFile.openOrCreate(file)) {
                    spare.write(0, noise);
                    // Or a file system that allocates late would not have set the space aside.
                    spare.sync();
                }
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "There is no space to keep spare", e);
        }
    }

    void release() throws IOException {
        Files.deleteIfExists(file);
    }
}
