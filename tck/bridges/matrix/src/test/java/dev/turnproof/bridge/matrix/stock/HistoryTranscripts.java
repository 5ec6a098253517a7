package dev.turnproof.bridge.matrix.stock;

import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Transcripts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The history of a Turnproof session as a transcript. */
record HistoryTranscripts(Store store, AutoCloseable closer) implements Transcripts {
    @Override
    public void create(Key key) {
        sessions(key).create(session(key, List.of()));
    }

    @Override
    public List<Entry> load(Key key) {
        return sessions(key).read(key.id()).stream()
                .flatMap(stored -> stored.session().items(SessionList.HISTORY).stream())
                .map(Json::asObject)
                .map(Message::fromJson)
                .map(Entry::of)
                .toList();
    }

    @Override
    public Handle hold(Key key) {
        var revision = new AtomicLong(version(key));
        return entry -> revision.set(sessions(key).append(session(key, List.of(entry)), revision.get()));
    }

    @Override
    public void append(Key key, List<Entry> entries) {
        sessions(key).append(session(key, entries), version(key));
    }

    @Override
    public long version(Key key) {
        return sessions(key).readHead(key.id()).map(StoredSession::revision).orElse(0L);
    }

    @Override
    public boolean saveIf(Key key, List<Entry> entries, long version) {
        try {
            sessions(key).update(session(key, entries), version);
            return true;
        } catch (RevisionConflictException e) {
            return false;
        }
    }

    @Override
    public void delete(Key key) {
        sessions(key).delete(key.id(), version(key));
    }

    @Override
    public List<String> list(List<String> scope) {
        var ids = new ArrayList<String>();
        String cursor = null;
        do {
            CatalogPage page = store.sessions(new Scope(scope.get(0)))
                    .list(CatalogQuery.first(50).withCursor(cursor));
            page.entries().forEach(entry -> ids.add(entry.id()));
            cursor = page.nextCursor();
        } while (cursor != null);
        return ids;
    }

    @Override
    public void close() throws Exception {
        closer.close();
    }

    private SessionRepository sessions(Key key) {
        return store.sessions(new Scope(key.scope().get(0)));
    }

    private static Session session(Key key, List<Entry> entries) {
        var summary = new SessionSummary(key.id(), "chat", "kept", null, false, null, Instant.EPOCH, Instant.EPOCH);
        List<JsonObject> items =
                entries.stream().map(entry -> entry.message().toJson()).toList();
        return Session.of(summary.toJson()).withItems(SessionList.HISTORY, items);
    }
}
