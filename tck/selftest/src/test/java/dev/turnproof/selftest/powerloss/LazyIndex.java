package dev.turnproof.selftest.powerloss;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.selftest.powerloss.PlainFiles.Flaw;
import dev.turnproof.tck.fixture.StoreFixture;
import java.util.List;
import java.util.Optional;

/** Keeps the ids in an unsynced index. An instance's first list rebuilds it, unless a write has come before. */
final class LazyIndex implements SessionRepository {
    private final PlainFiles files;
    private final PlainSessions sessions;
    private boolean trusted;

    private LazyIndex(PlainFiles files) {
        this.files = files;
        this.sessions = new PlainSessions(files);
    }

    static StoreFixture fixture() {
        return new OnPath(directory -> {
            var files = new PlainFiles(directory.resolve("sessions"), Flaw.NONE);
            files.open();
            var instance = new LazyIndex(files);
            return Store.ofSessions(scope -> instance);
        });
    }

    @Override
    public long create(Session session) {
        long revision = sessions.create(session);
        saveIndex(index() + " " + session.id());
        return revision;
    }

    @Override
    public Optional<StoredSession> read(String sessionId) {
        return sessions.read(sessionId);
    }

    @Override
    public long update(Session session, long expectedRevision) {
        return sessions.update(session, expectedRevision);
    }

    @Override
    public void delete(String sessionId, long expectedRevision) {
        sessions.delete(sessionId, expectedRevision);
    }

    @Override
    public CatalogPage list(CatalogQuery query) {
        List<CatalogEntry> all =
                sessions.list(CatalogQuery.first(Limits.CATALOG_PAGE)).entries();
        if (!trusted) {
            saveIndex(String.join(" ", all.stream().map(CatalogEntry::id).toList()));
        }
        List<String> ids = List.of(index().split(" "));
        return CatalogPage.of(
                query, all.stream().filter(entry -> ids.contains(entry.id())).toList());
    }

    private String index() {
        return Optional.ofNullable(files.readOrNull("index")).orElse("");
    }

    private void saveIndex(String ids) {
        files.replaceWithoutSync("index", ids);
        trusted = true;
    }
}
