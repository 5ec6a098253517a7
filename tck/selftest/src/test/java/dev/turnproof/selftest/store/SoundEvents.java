package dev.turnproof.selftest.store;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

class SoundEvents extends SoundPort<Map<String, EventPage>> implements EventLog {
    @Override
    public void append(String id, String run, EventBatch batch) {
        check(id, run, batch);
        add(id, run, batch.events(), batch.close());
    }

    @Override
    public EventPage read(String id, String run, long afterSeq, int limit) {
        EventPage log = log(id, run);
        List<StoredEvent> after =
                log.events().stream().filter(event -> event.seq() > afterSeq).toList();
        return new EventPage(page(after, limit), log.lastSeq(), log.closed());
    }

    @Override
    public void purge(String id) {
        drop(id);
    }

    @Override
    Table<Map<String, EventPage>> table() {
        return store.tables.logs();
    }

    String runKey(String run) {
        return store.idKey(run);
    }

    Map<String, EventPage> logs(String id) {
        return get(id).orElse(Map.of());
    }

    EventPage log(String id, String run) {
        return logs(id).getOrDefault(runKey(run), EventPage.EMPTY);
    }

    List<StoredEvent> page(List<StoredEvent> after, int limit) {
        return first(limit, after);
    }

    void check(String id, String run, EventBatch batch) {
        EventPage log = log(id, run);
        batch.requireFollows(run, log.lastSeq(), log.closed());
    }

    void add(String id, String run, List<StoredEvent> events, boolean close) {
        EventPage log = log(id, run);
        var all = new ArrayList<>(log.events());
        events.forEach(event -> all.add(new StoredEvent(store.stored(event.json()))));
        save(id, run, new EventPage(all, log.lastSeq() + events.size(), log.closed() || close));
    }

    void save(String id, String run, EventPage log) {
        var logs = new LinkedHashMap<>(logs(id));
        logs.put(runKey(run), log);
        put(id, logs);
    }

    static EventPage withEvents(EventPage log, List<StoredEvent> events) {
        return new EventPage(events, log.lastSeq(), log.closed());
    }
}
