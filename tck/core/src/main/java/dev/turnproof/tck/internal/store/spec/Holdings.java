package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.store.call.RecordKey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a correct store holds, by the states that an execution has reached. */
public record Holdings(Map<Object, KeyState> states) {
    public SessionState session(Scope scope, String sessionId) {
        return (SessionState) state(new RecordKey(Port.SESSIONS, scope, sessionId));
    }

    public LogsState logs(Scope scope, String sessionId) {
        return (LogsState) state(new RecordKey(Port.EVENTS, scope, sessionId));
    }

    public KeyState state(RecordKey key) {
        return states.getOrDefault(key, KeyState.empty(key.port()));
    }

    /** In the catalog's order. */
    public List<CatalogEntry> catalog(Scope scope) {
        return sessions(scope)
                .flatMap(state -> state.stored().stream())
                .map(StoredSession::entry)
                .sorted(Comparator.comparing(entry -> entry.summary().position()))
                .toList();
    }

    Stream<SessionState> sessions(Scope scope) {
        return states.entrySet().stream()
                .filter(held -> held.getValue() instanceof SessionState
                        && ((RecordKey) held.getKey()).scope().equals(scope))
                .map(held -> (SessionState) held.getValue());
    }
}
