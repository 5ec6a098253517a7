package dev.turnproof.file;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.file.internal.Layout;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.Staging;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The file that marks a directory as a store, and says in which format. */
final class Format {
    private static final int VERSION = 1;
    private static final String NAME = "Turnproof file store, format ";
    private static final Pattern LINE = Pattern.compile(NAME + "(\\d{1,9})\\s");

    private Format() {}

    /** @throws StorageException if the directory is marked, but not as a store that this version can read */
    static boolean isMarked(Layout layout) throws IOException {
        if (!Directories.exists(layout.format())) {
            return false;
        }
        var line = LINE.matcher(Files.readString(layout.format(), StandardCharsets.ISO_8859_1));
        if (!line.lookingAt()) {
            throw new StorageException(layout.format() + " is damaged: it should start with \"" + NAME + "\"");
        }
        if (Integer.parseInt(line.group(1)) != VERSION) {
            throw new StorageException("the store in " + layout.root() + " has format " + line.group(1)
                    + ", and this version of Turnproof reads only format " + VERSION + "; use a newer version");
        }
        return true;
    }

    /**
     * Also for a marked store, because archives and version control drop empty directories. They guard the content where
     * the root was there before, and is open to all.
     */
    static void createTopDirectories(Layout layout) throws IOException {
        for (Path directory : layout.topDirectories()) {
            if (!Files.isDirectory(directory)) {
                Directories.create(directory);
            }
            Directories.closeToOthers(directory);
        }
    }

    /** The mark comes last, so it proves that the directories are on disk. */
    static void setUp(Layout layout, Staging staging) throws IOException {
        createTopDirectories(layout);
        Directories.sync(layout.root());
        byte[] line = (NAME + VERSION + "\n").getBytes(StandardCharsets.US_ASCII);
        staging.publish(layout.format(), file -> file.write(0, line));
    }
}
