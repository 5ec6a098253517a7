package dev.turnproof.bridge.adk;

import com.google.adk.events.Event;
import com.google.adk.sessions.BaseSessionService;
import com.google.adk.sessions.GetSessionConfig;
import com.google.adk.sessions.Session;
import com.google.adk.sessions.SessionKey;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.transcript.framework.PlainJson;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Spoil;
import dev.turnproof.tck.transcript.Transcripts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session's events as a transcript. */
record ServiceTranscripts(BaseSessionService service, AutoCloseable closer) implements Transcripts, SessionStates {
    @Override
    public void create(Key key, JsonObject state) {
        var unused =
                service.createSession(sessionKey(key), PlainJson.toMap(state)).blockingGet();
    }

    @Override
    public void changeState(Key key, Entry change) {
        hold(key).append(change);
    }

    @Override
    public JsonObject state(Key key) {
        return PlainJson.fromMap(get(key, null).orElseThrow().state());
    }

    /** The interface takes no page size, and has no way to ask for a further page. */
    @Override
    public List<Entry> loadInPages(Key key, int pageSize) {
        return service.listEvents(sessionKey(key)).blockingGet().events().stream()
                .map(Events.MODEL::read)
                .toList();
    }

    @Override
    public void create(Key key) {
        var unused = service.createSession(sessionKey(key)).blockingGet();
    }

    /** For a session that does not exist, the service is handed an empty one, so that it is the one to refuse. */
    @Override
    public Handle hold(Key key) {
        Session session =
                get(key, null).orElseGet(() -> Session.builder(sessionKey(key)).build());
        return entry -> service.appendEvent(session, Events.MODEL.write(entry))
                .ignoreElement()
                .blockingAwait();
    }

    @Override
    public void append(Key key, List<Entry> entries) {
        entries.forEach(hold(key)::append);
    }

    @Override
    public List<Entry> load(Key key) {
        return events(key, null).stream().map(Events.MODEL::read).toList();
    }

    @Override
    public List<Entry> latest(Key key, int count) {
        return events(key, GetSessionConfig.builder().numRecentEvents(count).build()).stream()
                .map(Events.MODEL::read)
                .toList();
    }

    @Override
    public List<String> list(List<String> scope) {
        return service.listSessions(scope.get(0), scope.get(1)).blockingGet().sessionIds();
    }

    @Override
    public void delete(Key key) {
        service.deleteSession(sessionKey(key)).blockingAwait();
    }

    @Override
    public void loadAndSpoil(Key key) {
        List<Event> events = events(key, null);
        events.forEach(event -> event.setContent(null));
        Spoil.all(events);
    }

    @Override
    public void close() throws Exception {
        closer.close();
    }

    private List<Event> events(Key key, @Nullable GetSessionConfig config) {
        return get(key, config).map(Session::events).orElse(List.of());
    }

    private Optional<Session> get(Key key, @Nullable GetSessionConfig config) {
        return Optional.ofNullable(service.getSession(sessionKey(key), config).blockingGet());
    }

    private static SessionKey sessionKey(Key key) {
        return new SessionKey(key.scope().get(0), key.scope().get(1), key.id());
    }
}
