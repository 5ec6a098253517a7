package dev.turnproof.api.memory;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Revisions;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

final class MemorySessions implements SessionRepository {
    private record Row(StoredSession head, Map<SessionList, List<Json>> lists) {}

    private final Map<String, Row> rows = new HashMap<>();
    private final NavigableMap<CatalogPosition, CatalogEntry> catalog = new TreeMap<>();
    private long lastRevision;

    @Override
    public synchronized long create(Session session) {
        if (rows.containsKey(session.id())) {
            throw new AlreadyExistsException(session.id());
        }
        return put(session, new EnumMap<>(SessionList.class));
    }

    @Override
    public synchronized Optional<StoredSession> read(String sessionId) {
        return find(sessionId).map(row -> {
            Session session = row.head().session();
            for (var list : row.lists().entrySet()) {
                session = session.withItems(list.getKey(), list.getValue());
            }
            return new StoredSession(session, row.head().revision());
        });
    }

    @Override
    public synchronized Optional<StoredSession> readHead(String sessionId) {
        return find(sessionId).map(Row::head);
    }

    @Override
    public synchronized long update(Session session, long expectedRevision) {
        take(session.id(), expectedRevision);
        return put(session, new EnumMap<>(SessionList.class));
    }

    @Override
    public synchronized long append(Session addition, long expectedRevision) {
        return put(addition, take(addition.id(), expectedRevision).lists());
    }

    @Override
    public synchronized void delete(String sessionId, long expectedRevision) {
        take(sessionId, expectedRevision);
    }

    @Override
    public synchronized CatalogPage list(CatalogQuery query) {
        var following =
                query.after().map(after -> catalog.tailMap(after, false)).orElse(catalog);
        var matching = new ArrayList<CatalogEntry>();
        for (var entries = following.values().iterator(); entries.hasNext() && matching.size() <= query.limit(); ) {
            CatalogEntry entry = entries.next();
            if (query.matches(entry.summary())) {
                matching.add(entry);
            }
        }
        return CatalogPage.of(query, matching);
    }

    private Optional<Row> find(String sessionId) {
        return Optional.ofNullable(rows.get(Ids.require("session id", sessionId)));
    }

    private Row take(String sessionId, long expectedRevision) {
        Revisions.require(sessionId, readHead(sessionId).map(StoredSession::revision), expectedRevision);
        Row row = requireNonNull(rows.remove(sessionId));
        catalog.remove(row.head().session().summary().position());
        return row;
    }

    private long put(Session session, Map<SessionList, List<Json>> earlier) {
        for (SessionList list : SessionList.values()) {
            earlier.computeIfAbsent(list, unused -> new ArrayList<>()).addAll(session.items(list));
        }
        var head = new StoredSession(session.head(), ++lastRevision);
        rows.put(session.id(), new Row(head, earlier));
        catalog.put(session.summary().position(), head.entry());
        return head.revision();
    }
}
