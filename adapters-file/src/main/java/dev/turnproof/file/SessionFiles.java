package dev.turnproof.file;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.file.internal.Layout;
import dev.turnproof.file.internal.catalog.Source;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.RecordLog;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A scope's session files, as the source of its catalog. */
record SessionFiles(Path directory) implements Source {
    private static final System.Logger LOG = System.getLogger(SessionFiles.class.getName());

    @Override
    public @Nullable CatalogEntry entry(String sessionId) throws IOException {
        return entryIn(Layout.session(directory, sessionId));
    }

    @Override
    public void forEach(Sink sink) throws IOException {
        Directories.forEach(directory, Layout.SESSION_SUFFIX, file -> {
            CatalogEntry entry = entryIn(file);
            if (entry != null) {
                sink.accept(entry);
            }
        });
    }

    private @Nullable CatalogEntry entryIn(Path file) throws IOException {
        try (RecordLog log = RecordLog.open(file)) {
            return log == null ? null : SessionLabel.of(log.last()).decode().entry();
        } catch (CorruptRecordException e) {
            LOG.log(System.Logger.Level.WARNING, "A session is left out of its list: {0}", e.getMessage());
            return null;
        }
    }
}
