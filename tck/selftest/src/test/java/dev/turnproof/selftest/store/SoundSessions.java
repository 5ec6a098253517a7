package dev.turnproof.selftest.store;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

class SoundSessions extends SoundPort<Row> implements SessionRepository {
    @Override
    public long create(Session session) {
        if (exists(session.id())) {
            throw new AlreadyExistsException(session.id());
        }
        return save(session);
    }

    @Override
    public Optional<StoredSession> read(String id) {
        return find(id).map(Row::decode);
    }

    @Override
    public long update(Session session, long expected) {
        check(session.id(), expected);
        return save(session);
    }

    @Override
    public void delete(String id, long expected) {
        check(id, expected);
        remove(id);
    }

    @Override
    public CatalogPage list(CatalogQuery query) {
        return page(query, following(query));
    }

    @Override
    Table<Row> table() {
        return store.tables.sessions();
    }

    @Override
    boolean isLive(Row row) {
        return row.isLive();
    }

    Optional<Row> find(String id) {
        return get(id).filter(Row::isLive);
    }

    boolean exists(String id) {
        return find(id).isPresent();
    }

    void check(String id, long expected) {
        long actual = find(id).orElseThrow(() -> new NotFoundException(id)).revision();
        if (!accepts(expected, actual)) {
            throw new RevisionConflictException(id, actual);
        }
    }

    boolean accepts(long expected, long actual) {
        return expected == actual;
    }

    /** The highest that the id has had. */
    long revision(String id) {
        return get(id).map(Row::revision).orElse(0L);
    }

    long nextRevision(String id) {
        return revision(id) + 1;
    }

    JsonObject body(Session session) {
        return store.stored(session.json());
    }

    long save(Session session) {
        long revision = nextRevision(session.id());
        put(session.id(), new Row(body(session), revision));
        return revision;
    }

    void remove(String id) {
        put(id, Row.tombstone(revision(id)));
    }

    boolean isListed(Key key) {
        return key.scope().equals(store.scopeKey(scope));
    }

    Stream<CatalogEntry> entries() {
        return table().keys().stream()
                .filter(this::isListed)
                .flatMap(key -> table().get(key).stream())
                .filter(Row::isLive)
                .flatMap(row -> entry(row).stream());
    }

    Optional<CatalogEntry> entry(Row row) {
        try {
            return Optional.of(row.decode().entry());
        } catch (CorruptRecordException e) {
            return Optional.empty();
        }
    }

    Comparator<CatalogPosition> order() {
        return Comparator.naturalOrder();
    }

    boolean isAfter(CatalogPosition position, CatalogPosition cursor) {
        return order().compare(position, cursor) > 0;
    }

    /** All that this page and the later ones hold. */
    List<CatalogEntry> following(CatalogQuery query) {
        Optional<CatalogPosition> cursor = query.after();
        return entries()
                .filter(entry -> query.matches(entry.summary()))
                .filter(entry -> cursor.isEmpty() || isAfter(entry.summary().position(), cursor.get()))
                .sorted(Comparator.comparing(entry -> entry.summary().position(), order()))
                .toList();
    }

    CatalogPage page(CatalogQuery query, List<CatalogEntry> following) {
        return CatalogPage.of(query, following);
    }

    /** The catalog order with another way to break ties. */
    static Comparator<CatalogPosition> tiesBy(Comparator<? super String> ids) {
        return Comparator.comparing(
                        (CatalogPosition position) -> new CatalogPosition(position.pinned(), position.updatedAt(), ""))
                .thenComparing(CatalogPosition::id, ids);
    }
}
