package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Transcripts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Makes calls on a store in this process. */
final class LocalClient implements Client {
    private final Transcripts store;
    private final Map<Long, Transcripts.Handle> handles = new ConcurrentHashMap<>();
    private final AtomicLong handleNumbers = new AtomicLong();

    LocalClient(Transcripts store) {
        this.store = store;
    }

    @Override
    public Reply call(Call call) {
        try {
            return answer(call.action(), call.key(), call.entries(), call.number());
        } catch (Exception | StackOverflowError e) {
            return Reply.failed(Show.error(e));
        }
    }

    private Reply answer(Action action, Key key, List<Entry> entries, long number) {
        return switch (action) {
            case LOAD -> Reply.of(store.load(key));
            case DELETE -> done(() -> store.delete(key));
            case SAVE -> done(() -> store.save(key, entries));
            case APPEND -> done(() -> store.append(key, entries));
            case CREATE -> done(() -> store.create(key));
            case LIST -> Reply.of(JsonArray.of(store.list(key.scope()), Json::of));
            case LATEST -> Reply.of(store.latest(key, (int) number));
            case PAGES -> Reply.of(store.loadInPages(key, (int) number));
            case HOLD -> Reply.of(Json.of(keep(store.hold(key))));
            case APPEND_HELD -> done(() -> entries.forEach(Objects.requireNonNull(handles.get(number))::append));
            case VERSION -> Reply.of(Json.of(store.version(key)));
            case SAVE_IF -> Reply.of(Json.of(store.saveIf(key, entries, number)));
            case ARCHIVED -> Reply.of(store.archived(key));
            case LOAD_AND_SPOIL -> done(() -> store.loadAndSpoil(key));
            case SAVE_AND_SPOIL -> done(() -> store.saveAndSpoil(key, entries));
        };
    }

    private long keep(Transcripts.Handle handle) {
        long number = handleNumbers.incrementAndGet();
        handles.put(number, handle);
        return number;
    }

    private static Reply done(Runnable call) {
        call.run();
        return Reply.DONE;
    }

    @Override
    public void close() throws Exception {
        store.close();
    }
}
