package dev.turnproof.bridge.adk;

import com.google.adk.events.Event;
import com.google.adk.sessions.BaseSessionService;
import com.google.adk.sessions.GetSessionConfig;
import com.google.adk.sessions.ListEventsResponse;
import com.google.adk.sessions.ListSessionsResponse;
import com.google.adk.sessions.Session;
import com.google.adk.sessions.SessionException;
import com.google.adk.sessions.SessionKey;
import com.google.adk.sessions.State;
import io.reactivex.rxjava3.core.Completable;
import io.reactivex.rxjava3.core.Maybe;
import io.reactivex.rxjava3.core.Single;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Keeps each event as ADK's own JSON, by its id, as a service on a database would. */
final class JsonSessionService implements BaseSessionService {
    private final Map<SessionKey, Map<String, String>> sessions = new HashMap<>();
    private final Map<Object, Map<String, Object>> states = new HashMap<>();

    private Map<String, Object> stateOf(SessionKey key, String name) {
        Object owner = name.startsWith(State.APP_PREFIX)
                ? key.appName()
                : name.startsWith(State.USER_PREFIX) ? List.of(key.appName(), key.userId()) : key;
        return states.computeIfAbsent(owner, unused -> new HashMap<>());
    }

    private void apply(SessionKey key, Map<String, Object> delta) {
        delta.forEach((name, value) -> stateOf(key, name)
                .compute(
                        name,
                        (same, old) -> value == State.REMOVED || name.startsWith(State.TEMP_PREFIX) ? null : value));
    }

    @Override
    @SuppressWarnings("deprecation") // It is the interface's one abstract way to create.
    public synchronized Single<Session> createSession(
            String app, String user, ConcurrentMap<String, Object> state, String id) {
        var key = new SessionKey(
                app, user, id == null || id.isEmpty() ? UUID.randomUUID().toString() : id);
        if (sessions.putIfAbsent(key, new LinkedHashMap<>()) != null) {
            return Single.error(new SessionException("the session exists"));
        }
        apply(key, state == null ? Map.of() : state);
        return getSession(key, null).toSingle();
    }

    @Override
    public synchronized Maybe<Session> getSession(
            String app, String user, String id, Optional<GetSessionConfig> config) {
        var key = new SessionKey(app, user, id);
        Map<String, String> events = sessions.get(key);
        if (events == null) {
            return Maybe.empty();
        }
        int wanted = config.flatMap(GetSessionConfig::numRecentEvents).orElse(events.size());
        List<Event> recent = events.values().stream()
                .skip(Math.max(0, events.size() - wanted))
                .map(Event::fromJson)
                .filter(event -> event.timestamp()
                        >= config.flatMap(GetSessionConfig::afterTimestamp)
                                .orElse(Instant.EPOCH)
                                .toEpochMilli())
                .toList();
        var state = new ConcurrentHashMap<String, Object>();
        List.of(State.APP_PREFIX, State.USER_PREFIX, "").forEach(prefix -> state.putAll(stateOf(key, prefix)));
        return Maybe.just(Session.builder(key)
                .state(state)
                .events(new ArrayList<>(recent))
                .build());
    }

    @Override
    public synchronized Single<Event> appendEvent(Session session, Event event) {
        Map<String, String> events = sessions.get(session.sessionKey());
        if (events == null) {
            return Single.error(new SessionException("there is no such session"));
        }
        if (!event.partial().orElse(false)) {
            events.putIfAbsent(event.id(), event.toJson());
            apply(session.sessionKey(), event.actions().stateDelta());
        }
        return BaseSessionService.super.appendEvent(session, event);
    }

    @Override
    public synchronized Single<ListSessionsResponse> listSessions(String app, String user) {
        return Single.just(ListSessionsResponse.builder()
                .sessions(sessions.keySet().stream()
                        .filter(key -> key.appName().equals(app) && key.userId().equals(user))
                        .map(key -> Session.builder(key).build())
                        .toList())
                .build());
    }

    @Override
    public synchronized Completable deleteSession(String app, String user, String id) {
        sessions.remove(new SessionKey(app, user, id));
        states.remove(new SessionKey(app, user, id));
        return Completable.complete();
    }

    @Override
    public Single<ListEventsResponse> listEvents(String app, String user, String id) {
        return getSession(app, user, id, Optional.empty())
                .map(session ->
                        ListEventsResponse.builder().events(session.events()).build())
                .toSingle();
    }
}
