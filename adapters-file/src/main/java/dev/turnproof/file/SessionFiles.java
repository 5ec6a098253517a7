package dev.turnproof.file;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.file.internal.Layout;
import dev.turnproof.file.internal.catalog.Source;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.RecordLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A scope's session files, as the source of its catalog and for what the catalog cannot answer. */
record SessionFiles(Path directory) implements Source {

    private static final System.Logger LOG = System.getLogger(SessionFiles.class.getName());

    @Override
    public @Nullable CatalogEntry entry(String sessionId) throws IOException {
        return entryIn(Layout.session(directory, sessionId), label -> true);
    }

    @Override
    public void forEach(Sink sink) throws IOException {
        Directories.forEach(directory, Layout.SESSION_SUFFIX, file -> {
            CatalogEntry entry = entryIn(file, label -> true);
            if (entry != null) {
                sink.accept(entry);
            }
        });
    }

    List<Path> all() throws IOException {
        var files = new ArrayList<Path>();
        if (Directories.exists(directory)) {
            Directories.forEach(directory, Layout.SESSION_SUFFIX, files::add);
        }
        return files;
    }

    /** The ids in those files whose heads hold any of the texts. Opening the files is most of the cost, so all cores share it. */
    List<String> search(List<Path> files, List<String> texts) throws IOException {
        try {
            return files.parallelStream()
                    .<String>mapMulti((file, ids) -> addIfHolds(file, texts, ids))
                    .toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static void addIfHolds(Path file, List<String> texts, Consumer<String> ids) {
        try {
            CatalogEntry entry = entryIn(file, label -> label.holdsAny(texts));
            if (entry != null) {
                ids.accept(entry.id());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the catalog would answer, from a look at every head. */
    List<CatalogEntry> following(CatalogQuery query) throws IOException {
        Optional<CatalogPosition> after = query.after();
        var first = new TreeMap<CatalogPosition, CatalogEntry>();
        forEach(entry -> {
            CatalogPosition position = entry.summary().position();
            if (query.matches(entry.summary()) && (after.isEmpty() || position.compareTo(after.get()) > 0)) {
                first.put(position, entry);
            }
            if (first.size() > query.limit() + 1) {
                first.pollLastEntry();
            }
        });
        return List.copyOf(first.values());
    }

    private static @Nullable CatalogEntry entryIn(Path file, Predicate<SessionLabel> wanted) throws IOException {
        try (RecordLog log = RecordLog.open(file)) {
            SessionLabel label = log == null ? null : SessionLabel.of(log.last());
            return label != null && wanted.test(label) ? label.decode().entry() : null;
        } catch (CorruptRecordException e) {
            LOG.log(System.Logger.Level.WARNING, "A session is left out of its list: {0}", e.getMessage());
            return null;
        }
    }
}
