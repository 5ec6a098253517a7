package dev.turnproof.file.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scope's catalog file, open for one call under the scope's lock.
 *
 * <p>Writing a session does not sync the catalog. Instead the first writer becomes its owner, on disk, and settles it
 * on closing. A living owner proves that the power has not failed since, so the pages are as they were written. If
 * the owner is dead, or a writer died between session and catalog, the next list builds it again from the sessions.
 */
public final class Catalog implements Closeable {
    private static final System.Logger LOG = System.getLogger(Catalog.class.getName());
    private static final int PAGES_HELD_IN_REBUILD = 1024;

    /** The store instance on whose behalf the catalog is open. */
    public interface Instance {
        long presence();

        boolean isPresent(long presence) throws IOException;

        /** The instance must {@linkplain #settle settle} this catalog before it closes. */
        void owns(Path catalog);
    }

    /** A durable write of one session. */
    public interface Write {
        void run() throws IOException;
    }

    private final Path path;
    private final DiskFile file;
    private final Instance instance;
    private final Source source;

    private Catalog(Path path, DiskFile file, Instance instance, Source source) {
        this.path = path;
        this.file = file;
        this.instance = instance;
        this.source = source;
    }

    /** Creates the file and its directory if need be. A catalog file proves that the directory is on disk. */
    public static Catalog open(Path path, Instance instance, Source source) throws IOException {
        try {
            return new Catalog(path, DiskFile.open(path), instance, source);
        } catch (NoSuchFileException e) {
            Directories.create(requireNonNull(path.getParent()));
            try (var created = new Catalog(path, DiskFile.openOrCreate(path), instance, source)) {
                created.rebuild();
            }
            return new Catalog(path, DiskFile.open(path), instance, source);
        }
    }

    /** Runs the write, and replaces the session's entry. Null stands for no session. */
    public void change(@Nullable SessionSummary before, @Nullable CatalogEntry after, Write write) throws IOException {
        Header header = beginChange();
        write.run();
        if (header.current()) {
            try {
                var pages = pagesOf(header);
                var index = new Index(new Tree(pages));
                if (before != null) {
                    index.remove(before);
                }
                if (after != null) {
                    index.add(after);
                }
                endChange(header, pages);
            } catch (IOException e) {
                // The session is written, so a catalog that is stale or has no space must not fail the call.
                warn(e);
                dropPages();
            }
        }
    }

    /** The next entries that match, one more than the query's limit if there are that many. */
    public List<CatalogEntry> following(CatalogQuery query, byte[] afterSortKey) throws IOException {
        Header header = Header.read(file);
        if (header.current() && (header.owner() == Header.SETTLED || hasLivingOwner(header))) {
            try {
                return new Index(new Tree(pagesOf(header))).following(query, afterSortKey, source);
            } catch (StaleCatalogException e) {
                warn(e);
            }
        }
        return rebuild().following(query, afterSortKey, source);
    }

    /** Puts the pages on disk and gives up ownership, so that they are believed after any restart. */
    public static void settle(Path path, Instance instance) throws IOException {
        if (!Directories.exists(path)) {
            return;
        }
        try (var file = DiskFile.open(path)) {
            Header header = Header.read(file);
            if (header.owner() == instance.presence()) {
                // The pages may reflect a killed writer's delete, which it never synced.
                Directories.syncParent(path);
                file.sync();
                header.with(Header.SETTLED, header.current()).write(file);
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private Index rebuild() throws IOException {
        Header header = beginChange();
        dropPages();
        var pages = pagesOf(Header.UNUSABLE);
        var index = new Index(Tree.createIn(pages));
        source.forEach(entry -> {
            index.add(entry);
            if (pages.touched() > PAGES_HELD_IN_REBUILD) {
                pages.flush();
            }
        });
        endChange(header, pages);
        return index;
    }

    /** Marks the catalog as behind the sessions, and returns a header that says whether it was current until now. */
    private Header beginChange() throws IOException {
        Header header = Header.read(file);
        if (!hasLivingOwner(header)) {
            if (file.size() > 0) {
                // The disk may still say "settled", and must stop before any session changes.
                Header.UNUSABLE.write(file);
                file.sync();
            }
            header = header.with(instance.presence(), header.current() && header.owner() == Header.SETTLED);
            instance.owns(path);
        }
        header.with(header.owner(), false).write(file);
        if (!header.current()) {
            dropPages();
        }
        return header;
    }

    private void endChange(Header begun, Pages pages) throws IOException {
        pages.flush();
        new Header(begun.owner(), true, pages.count(), pages.firstFree()).write(file);
    }

    private boolean hasLivingOwner(Header header) throws IOException {
        long owner = header.owner();
        return owner == instance.presence() || (owner > Header.ABANDONED && instance.isPresent(owner));
    }

    /** Pages that nobody keeps up would hold on to the names of deleted sessions. */
    private void dropPages() throws IOException {
        file.truncate(Header.BYTES);
    }

    private Pages pagesOf(Header header) {
        return new Pages(file, header.pageCount(), header.firstFree());
    }

    private void warn(IOException e) {
        LOG.log(System.Logger.Level.WARNING, "{0} will be built again: {1}", path, e.getMessage());
    }
}
