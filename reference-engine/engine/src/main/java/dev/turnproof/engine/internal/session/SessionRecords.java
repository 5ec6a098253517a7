package dev.turnproof.engine.internal.session;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.internal.config.Pace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes sessions. A write returns the head that includes it, or nothing if another writer came first; it
 * throws a storage error only when it cannot tell which.
 */
public final class SessionRecords {
    private final Store store;
    private final Pace pace;
    private final SnapshotCache cache;
    private final LoggedTurn.Source logs;
    private final Heads heads;
    private final OneAtATime wholeSessions;

    public SessionRecords(Store store, Pace pace, long cacheBytes, LoggedTurn.Source logs) {
        this.logs = logs;
        this.store = store;
        this.pace = pace;
        this.cache = new SnapshotCache(cacheBytes);
        this.heads = new Heads(store, pace, cache);
        this.wholeSessions = new OneAtATime(pace);
    }

    /** The stored head, which may be a tombstone. */
    public Optional<Head> head(SessionRef ref) {
        return heads.read(ref, pace.retry());
    }

    /** The head that this engine saw last. It may be stale, so it serves only as the base of a write. */
    public Optional<Head> guess(SessionRef ref) {
        return cache.latest(ref).map(Snapshot::head);
    }

    public SessionHold hold(SessionRef ref) {
        return new SessionHold(cache, ref);
    }

    /** The whole session at this head's revision or a later one. */
    public Snapshot load(Head head) {
        try (var unused = hold(head.ref())) {
            return cache.at(head.ref(), head.revision())
                    .orElseGet(() -> wholeSessions.on(
                            head.ref(),
                            () -> cache.at(head.ref(), head.revision()).orElseGet(() -> readSnapshot(head.ref()))));
        }
    }

    /** The items of history with every field that they have in the store, or nothing if the key has been retired. */
    public Optional<List<Json>> storedHistory(Head head) {
        return wholeSessions
                .on(head.ref(), () -> read(head.ref()))
                .filter(whole -> whole.head().key().equals(head.key()))
                .map(whole -> whole.items(SessionList.HISTORY));
    }

    public CatalogPage list(Scope scope, CatalogQuery query) {
        return pace.retry().get(() -> store.sessions(scope).list(query));
    }

    /** Every entry, tombstones included. */
    public List<CatalogEntry> listAll(Scope scope, @Nullable Boolean archived) {
        var entries = new ArrayList<CatalogEntry>();
        String cursor = null;
        do {
            CatalogPage page = list(scope, new CatalogQuery(Limits.CATALOG_PAGE, cursor, null, archived));
            entries.addAll(page.entries());
            cursor = page.nextCursor();
        } while (cursor != null);
        return entries;
    }

    /** The ids of all sessions that are not idle, and perhaps of others. */
    public List<String> mayHaveWork(Scope scope) {
        return pace.retry().get(() -> store.sessions(scope).searchHeads(Head.SIGNS_OF_WORK));
    }

    public Optional<Head> create(Head fresh) {
        return heads.write(fresh, Transcript.EMPTY, head -> port(head).create(Session.of(head.json())));
    }

    /** Replaces the head, and leaves the lists. */
    public Optional<Head> save(Head changed) {
        return append(changed, Transcript.EMPTY);
    }

    public Optional<Head> append(Head changed, Addition added) {
        return append(changed, added, (addition, revision) -> port(changed).append(addition, revision));
    }

    /** The same through a call that also does something else. It gets the addition and the expected revision. */
    public Optional<Head> append(Head changed, Addition added, ToLongBiFunction<Session, Long> call) {
        Transcript lists = cache.at(changed.ref(), changed.revision())
                .map(held -> after(held.lists(), added))
                .orElse(null);
        return heads.write(changed, lists, head -> call.applyAsLong(added.into(head), head.revision()));
    }

    /** Replaces the head, and empties the lists. */
    public Optional<Head> clear(Head changed) {
        return heads.write(
                changed, Transcript.EMPTY, head -> port(head).update(Session.of(head.json()), head.revision()));
    }

    /** An append that also puts a summary in place of the first items of history. The other items stay as stored. */
    public Optional<Head> compact(Head changed, int dropped, Message summary, Addition added) {
        return wholeSessions.on(changed.ref(), () -> rewrite(changed, dropped, summary, added));
    }

    private Optional<Head> rewrite(Head changed, int dropped, Message summary, Addition added) {
        if (guess(changed.ref())
                .filter(known -> known.revision() > changed.revision())
                .isPresent()) {
            return Optional.empty();
        }
        // The rewrite needs several copies of the session, and this one is of no more use.
        cache.remove(changed.ref());
        return read(changed.ref())
                .filter(whole -> whole.head().revision() == changed.revision())
                .map(whole -> whole.compacted(dropped, summary))
                .flatMap(shorter -> heads.write(
                        changed,
                        after(shorter.decode(), added),
                        head -> port(head).update(shorter.stored().plus(added.into(head)), head.revision())));
    }

    /** Removes a tombstone, unless somebody else has. */
    public void remove(Head tombstone) {
        try {
            pace.retry().run(() -> port(tombstone).delete(tombstone.ref().id(), tombstone.revision()));
        } catch (NotFoundException | RevisionConflictException e) {
            // Either way this tombstone is gone.
        }
        cache.remove(tombstone.ref());
    }

    private Snapshot readSnapshot(SessionRef ref) {
        WholeSession whole = read(ref).filter(found -> !found.head().deleted()).orElseThrow(ref::notFound);
        var snapshot = new Snapshot(whole.head(), whole.decode());
        cache.put(snapshot);
        return snapshot;
    }

    private Optional<WholeSession> read(SessionRef ref) {
        for (String keyTried = null; ; ) {
            Optional<StoredSession> stored =
                    pace.retry().get(() -> store.sessions(ref.scope()).read(ref.id()));
            if (stored.isEmpty()) {
                return Optional.empty();
            }
            Head head = Head.of(ref, stored.get());
            if (head.key().equals(keyTried)) {
                throw new CorruptRecordException("session \"" + ref.id() + "\" is damaged: the log of a turn is gone");
            }
            Optional<WholeSession> whole = WholeSession.of(head, stored.get().session(), logs);
            if (whole.isPresent()) {
                return whole;
            }
            // A reset or delete may have purged the logs since the session was read.
            keyTried = head.key();
        }
    }

    /** The lists after a write, unless they have to be read again. */
    private static @Nullable Transcript after(Transcript before, Addition added) {
        return added instanceof Transcript items ? before.plus(items) : null;
    }

    private SessionRepository port(Head head) {
        return store.sessions(head.ref().scope());
    }
}
