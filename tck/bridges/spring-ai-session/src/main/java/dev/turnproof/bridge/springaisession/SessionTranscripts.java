package dev.turnproof.bridge.springaisession;

import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Spoil;
import dev.turnproof.tck.transcript.Transcripts;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.ai.session.EventFilter;
import org.springframework.ai.session.Session;
import org.springframework.ai.session.SessionEvent;
import org.springframework.ai.session.SessionRepository;

/** A session's active events as a transcript. */
record SessionTranscripts(SessionRepository repository, AutoCloseable closer) implements Transcripts {
    /** Ends the walk of a store that gives the same page again and again. */
    private static final int MOST_PAGES = 100;

    @Override
    public void create(Key key) {
        repository.save(
                Session.builder().id(key.id()).userId(key.scope().get(0)).build());
    }

    @Override
    public void append(Key key, List<Entry> entries) {
        entries.forEach(entry -> repository.appendEvent(event(key, entry)));
    }

    @Override
    public List<Entry> load(Key key) {
        return entries(repository.findEvents(key.id(), EventFilter.active()));
    }

    @Override
    public List<Entry> latest(Key key, int count) {
        return entries(repository.findEvents(key.id(), active().lastN(count).build()));
    }

    @Override
    public List<Entry> since(Key key, Instant time, int count) {
        EventFilter.Builder later = active().from(time);
        return entries(
                repository.findEvents(key.id(), (count == Integer.MAX_VALUE ? later : later.lastN(count)).build()));
    }

    @Override
    public List<Entry> loadInPages(Key key, int pageSize) {
        return IntStream.range(0, MOST_PAGES)
                .mapToObj(page -> repository.findEvents(
                        key.id(), active().page(page).pageSize(pageSize).build()))
                .takeWhile(page -> !page.isEmpty())
                .flatMap(page -> entries(page).stream())
                .toList();
    }

    @Override
    public List<Entry> archived(Key key) {
        return entries(repository.findEvents(key.id(), EventFilter.all()).stream()
                .filter(SessionEvent::isArchived)
                .toList());
    }

    @Override
    public long version(Key key) {
        return repository.getEventVersion(key.id());
    }

    /** Reads the events after the version, as the interface asks, to name those that leave the active window. */
    @Override
    public boolean saveIf(Key key, List<Entry> entries, long version) {
        List<SessionEvent> retained =
                entries.stream().map(entry -> event(key, entry)).toList();
        Set<String> staying = retained.stream().map(SessionEvent::getId).collect(Collectors.toSet());
        List<SessionEvent> leaving = repository.findEvents(key.id(), EventFilter.active()).stream()
                .filter(event -> !staying.contains(event.getId()))
                .toList();
        return repository.compactEvents(key.id(), leaving, retained, version);
    }

    @Override
    public List<String> list(List<String> scope) {
        return repository.findByUserId(scope.get(0)).stream().map(Session::id).toList();
    }

    @Override
    public void delete(Key key) {
        repository.delete(key.id());
    }

    @Override
    public void loadAndSpoil(Key key) {
        Spoil.all(repository.findEvents(key.id(), EventFilter.active()));
    }

    @Override
    public void close() throws Exception {
        closer.close();
    }

    private static EventFilter.Builder active() {
        return EventFilter.builder().excludeArchived(true);
    }

    private static SessionEvent event(Key key, Entry entry) {
        return SessionEvents.copy(SessionEvents.MODEL.write(entry))
                .sessionId(key.id())
                .build();
    }

    private static List<Entry> entries(List<SessionEvent> events) {
        return events.stream().flatMap(SessionEvents::read).toList();
    }
}
