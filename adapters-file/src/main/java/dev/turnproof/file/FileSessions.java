package dev.turnproof.file;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.file.internal.Layout;
import dev.turnproof.file.internal.catalog.Catalog;
import dev.turnproof.file.internal.disk.Counter;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.RecordLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file for each session, in which a frame holds a head and the list items that came with it. */
final class FileSessions implements SessionRepository {
    /** Superseded heads may take as much room as the session itself, and this much more. */
    private static final long SLACK_BYTES = 64 << 10;

    private static final int SEARCHED_UNDER_ONE_LOCK = 1_024;

    private record Whole(SessionLabel label, SessionLists lists) {}

    private final Root root;
    private final Path directory;

    FileSessions(Root root, Path directory) {
        this.root = root;
        this.directory = directory;
    }

    @Override
    public long create(Session session) {
        Path file = Layout.session(directory, session.id());
        var draft = SessionDraft.of(session);
        return root.call(directory, staging -> {
            if (Directories.holds(file)) {
                throw new AlreadyExistsException(session.id());
            }
            SessionLabel label = draft.label(Counter.read(Layout.revisionFloor(directory)) + 1, 0);
            return commit(
                    null,
                    draft,
                    label,
                    () -> RecordLog.create(
                            file, staging, label.encode(), draft.lists().toBody()));
        });
    }

    @Override
    public Optional<StoredSession> read(String sessionId) {
        Path file = Layout.session(directory, sessionId);
        Optional<Whole> found = root.call(directory, staging -> {
            try (RecordLog log = RecordLog.open(file)) {
                return log == null
                        ? Optional.empty()
                        : Optional.of(new Whole(SessionLabel.of(log.last()), SessionLists.read(log)));
            }
        });
        return found.map(whole -> {
            StoredSession head = whole.label().decode();
            return new StoredSession(whole.lists().putInto(head.session()), head.revision());
        });
    }

    @Override
    public Optional<StoredSession> readHead(String sessionId) {
        Path file = Layout.session(directory, sessionId);
        return root.call(directory, staging -> {
                    try (RecordLog log = RecordLog.open(file)) {
                        return Optional.ofNullable(log).map(found -> SessionLabel.of(found.last()));
                    }
                })
                .map(SessionLabel::decode);
    }

    @Override
    public long update(Session session, long expectedRevision) {
        Path file = Layout.session(directory, session.id());
        var draft = SessionDraft.of(session);
        Root.Call<Long> replace = staging -> {
            SessionSummary before = summaryAt(file, session.id(), expectedRevision);
            SessionLabel label = draft.label(expectedRevision + 1, 0);
            return commit(
                    before,
                    draft,
                    label,
                    () -> RecordLog.create(
                            file, staging, label.encode(), draft.lists().toBody()));
        };
        return draft.itemBytes() == 0 ? root.free(directory, replace) : root.call(directory, replace);
    }

    @Override
    public long append(Session addition, long expectedRevision) {
        Path file = Layout.session(directory, addition.id());
        var draft = SessionDraft.of(addition);
        byte[] added = draft.lists().toBody();
        return root.call(directory, staging -> {
            SessionSummary before;
            SessionLabel label;
            SessionLists all;
            try (RecordLog log = openAt(file, addition.id(), expectedRevision)) {
                SessionLabel latest = SessionLabel.of(log.last());
                before = latest.decode().session().summary();
                label = draft.label(expectedRevision + 1, latest.itemBytes());
                if (log.last().end() <= 2 * label.liveBytes() + SLACK_BYTES) {
                    return commit(before, draft, label, () -> log.append(label.encode(), added));
                }
                all = SessionLists.read(log);
            }
            all.add(added);
            return commit(before, draft, label, () -> RecordLog.create(file, staging, label.encode(), all.toBody()));
        });
    }

    @Override
    public void delete(String sessionId, long expectedRevision) {
        Path file = Layout.session(directory, sessionId);
        root.free(directory, staging -> {
            SessionSummary before = summaryAt(file, sessionId, expectedRevision);
            Path floor = Layout.revisionFloor(directory);
            if (Counter.read(floor) < expectedRevision) {
                Counter.write(floor, staging, expectedRevision);
            }
            // A killed writer may have left a copy of this session there.
            staging.clear();
            try (Catalog catalog = openCatalog()) {
                catalog.change(before, null, () -> {
                    Files.delete(file);
                    Directories.sync(directory);
                });
            }
            return true;
        });
    }

    @Override
    public CatalogPage list(CatalogQuery query) {
        byte[] after = query.afterSortKey();
        return CatalogPage.of(query, root.call(directory, staging -> {
            if (!Directories.exists(directory)) {
                return List.of();
            }
            try (Catalog catalog = openCatalog()) {
                return catalog.following(query, after);
            } catch (IOException e) {
                // Building the catalog again needs space, and on a full disk a list is how one finds what to delete.
                return new SessionFiles(directory).following(query);
            }
        }));
    }

    @Override
    public List<String> searchHeads(List<String> texts) {
        var files = new SessionFiles(directory);
        List<Path> all = root.call(directory, staging -> files.all());
        var ids = new ArrayList<String>();
        for (int from = 0; from < all.size(); from += SEARCHED_UNDER_ONE_LOCK) {
            List<Path> some = all.subList(from, Math.min(all.size(), from + SEARCHED_UNDER_ONE_LOCK));
            ids.addAll(root.call(directory, staging -> files.search(some, texts)));
        }
        return ids;
    }

    private long commit(@Nullable SessionSummary before, SessionDraft draft, SessionLabel label, Catalog.Write write)
            throws IOException {
        try (Catalog catalog = openCatalog()) {
            catalog.change(before, new CatalogEntry(draft.summary(), label.revision()), write);
        }
        return label.revision();
    }

    private Catalog openCatalog() throws IOException {
        return Catalog.open(Layout.catalog(directory), root, new SessionFiles(directory));
    }

    private static SessionSummary summaryAt(Path file, String sessionId, long expectedRevision) throws IOException {
        try (RecordLog log = openAt(file, sessionId, expectedRevision)) {
            return SessionLabel.of(log.last()).decode().session().summary();
        }
    }

    private static RecordLog openAt(Path file, String sessionId, long expectedRevision) throws IOException {
        RecordLog log = RecordLog.open(file);
        if (log == null) {
            throw new NotFoundException(sessionId);
        }
        long revision = SessionLabel.of(log.last()).revision();
        if (revision != expectedRevision) {
            log.close();
            throw new RevisionConflictException(sessionId, revision);
        }
        return log;
    }
}
