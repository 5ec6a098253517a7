package dev.turnproof.bridge.adk;

import com.google.adk.events.Event;
import com.google.adk.sessions.BaseSessionService;
import com.google.adk.sessions.GetSessionConfig;
import com.google.adk.sessions.ListEventsResponse;
import com.google.adk.sessions.Session;
import com.google.adk.sessions.SessionKey;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.transcript.framework.PlainJson;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Spoil;
import dev.turnproof.tck.transcript.Transcripts;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's events as a transcript. */
record ServiceTranscripts(BaseSessionService service, AutoCloseable closer) implements Transcripts, SessionStates {
    @Override
    public JsonObject create(Key key, JsonObject state) {
        return PlainJson.fromMap(service.createSession(sessionKey(key), PlainJson.toMap(state))
                .blockingGet()
                .state());
    }

    @Override
    public String createUnnamed(List<String> scope, @Nullable String noId) {
        return service.createSession(scope.get(0), scope.get(1), Map.<String, Object>of(), noId)
                .blockingGet()
                .id();
    }

    @Override
    public boolean exists(Key key) {
        return get(key, null).isPresent();
    }

    @Override
    public Copy appendToCopy(Key key, Entry entry, boolean partial) {
        Session session = get(key, null).orElseThrow();
        Event event = Events.MODEL.write(entry);
        append(session, partial ? event.toBuilder().partial(true).build() : event);
        return new Copy(entries(session.events()), PlainJson.fromMap(session.state()));
    }

    @Override
    public JsonObject state(Key key, int count) {
        return PlainJson.fromMap(
                get(key, count == Integer.MAX_VALUE ? null : last(count).build())
                        .orElseThrow()
                        .state());
    }

    /** The interface takes no page size, and has no way to ask for a further page. So what a page leaves over is loaded. */
    @Override
    public List<Entry> loadInPages(Key key, int pageSize) {
        ListEventsResponse page = service.listEvents(sessionKey(key)).blockingGet();
        List<Event> rest =
                page.nextPageToken().filter(token -> !token.isEmpty()).isPresent() ? events(key, null) : List.of();
        return entries(Stream.concat(
                        page.events().stream(), rest.stream().skip(page.events().size()))
                .toList());
    }

    @Override
    public void create(Key key) {
        var unused = service.createSession(sessionKey(key)).blockingGet();
    }

    @Override
    public Handle hold(Key key) {
        return hold(key, Integer.MAX_VALUE);
    }

    /** For a session that does not exist, the service is handed an empty one, so that it is the one to refuse. */
    @Override
    public Handle hold(Key key, int count) {
        Session session = get(
                        key, count == Integer.MAX_VALUE ? null : last(count).build())
                .orElseGet(() -> Session.builder(sessionKey(key)).build());
        return entry -> append(session, Events.MODEL.write(entry));
    }

    private void append(Session session, Event event) {
        service.appendEvent(session, event).ignoreElement().blockingAwait();
    }

    @Override
    public void append(Key key, List<Entry> entries) {
        entries.forEach(hold(key)::append);
    }

    @Override
    public List<Entry> load(Key key) {
        return entries(events(key, null));
    }

    @Override
    public List<Entry> latest(Key key, int count) {
        return entries(events(key, last(count).build()));
    }

    @Override
    public List<Entry> since(Key key, Instant time, int count) {
        return entries(events(key, last(count).afterTimestamp(time).build()));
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

    private static GetSessionConfig.Builder last(int count) {
        return count == Integer.MAX_VALUE
                ? GetSessionConfig.builder()
                : GetSessionConfig.builder().numRecentEvents(count);
    }

    private static List<Entry> entries(List<Event> events) {
        return events.stream().map(Events.MODEL::read).toList();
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
