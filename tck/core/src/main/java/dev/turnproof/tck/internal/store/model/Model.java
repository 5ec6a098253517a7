package dev.turnproof.tck.internal.store.model;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Key;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a correct store holds after a sequence of calls. It follows the replies only as far as the contract allows. */
public final class Model {
    private record Bookmark(Scope scope, CatalogQuery query) {
        /** A cursor goes with its filters, but with any limit. */
        Bookmark {
            query = new CatalogQuery(1, query.cursor(), query.workspaceId(), query.archived());
        }
    }

    private final Map<Key, KeyState> states = new LinkedHashMap<>();
    private final Map<Bookmark, Walk> walks = new HashMap<>();

    /** Moves on past a right reply, or says what is wrong with it and stays as it was. */
    public Optional<Mismatch> accept(Scope scope, Call call, Reply reply) {
        if (call instanceof SessionCall.Listing listing) {
            return acceptPage(scope, listing.query(), reply);
        }
        Key key = call.key(scope);
        KeyState before = state(key);
        Optional<KeyState> after = before.after(call, reply);
        after.ifPresent(state -> states.put(key, state));
        return after.isPresent() ? Optional.empty() : Optional.of(before.mismatch(call, reply));
    }

    private Optional<Mismatch> acceptPage(Scope scope, CatalogQuery query, Reply reply) {
        List<CatalogEntry> matching = catalog(scope).stream()
                .filter(entry -> query.matches(entry.summary()))
                .toList();
        Walk walk = query.cursor() == null ? Walk.over(matching) : walks.get(new Bookmark(scope, query));
        if (walk == null) {
            return reply.equals(Reply.INVALID_CURSOR)
                    ? Optional.empty()
                    : Optional.of(Mismatch.between(Reply.INVALID_CURSOR, reply));
        }
        Optional<Mismatch> mismatch = walk.judge(query, reply, matching);
        if (mismatch.isEmpty()
                && reply instanceof Reply.Page right
                && right.page().nextCursor() != null) {
            walks.put(new Bookmark(scope, query.withCursor(right.page().nextCursor())), walk.after(right.page()));
        }
        return mismatch;
    }

    /** Whether a page that was accepted gave this query's cursor. */
    public boolean knowsCursor(Scope scope, CatalogQuery query) {
        return walks.containsKey(new Bookmark(scope, query));
    }

    public List<CatalogEntry> catalog(Scope scope) {
        return states.entrySet().stream()
                .filter(held -> held.getKey().port() == Port.SESSIONS
                        && held.getKey().scope().equals(scope))
                .flatMap(held -> ((SessionState) held.getValue()).stored().stream())
                .map(StoredSession::entry)
                .sorted(Comparator.comparing(entry -> entry.summary().position()))
                .toList();
    }

    public KeyState state(Key key) {
        return states.getOrDefault(key, KeyState.empty(key.port()));
    }

    public SessionState session(Scope scope, String sessionId) {
        return (SessionState) state(new Key(Port.SESSIONS, scope, sessionId));
    }

    public LogsState logs(Scope scope, String sessionId) {
        return (LogsState) state(new Key(Port.EVENTS, scope, sessionId));
    }
}
