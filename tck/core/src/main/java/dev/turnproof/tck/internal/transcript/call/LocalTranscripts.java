package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Transcripts;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Makes calls on a {@link Transcripts}. */
final class LocalTranscripts implements TranscriptClient {
    private final Transcripts store;
    private final Map<List<?>, Transcripts.Handle> handles = new ConcurrentHashMap<>();

    LocalTranscripts(Transcripts store) {
        this.store = store;
    }

    @Override
    public TranscriptReply call(TranscriptCall call) {
        try {
            return answer(call.action(), call.key(), call.entries(), call.number(), call.demand());
        } catch (PipeException | PipeRefusal e) {
            return TranscriptReply.failed(String.valueOf(e.getMessage()));
        } catch (Exception | StackOverflowError e) {
            return TranscriptReply.failed(Show.error(e));
        }
    }

    private TranscriptReply answer(Action action, Key key, List<Entry> entries, long number, Demand demand) {
        return switch (action) {
            case LOAD -> TranscriptReply.of(store.load(key));
            case DELETE -> done(() -> store.delete(key));
            case SAVE -> done(() -> store.save(key, entries));
            case APPEND ->
                demand.showsCopy()
                        ? TranscriptReply.of(appendToCopy(key, entries, demand).entries())
                        : done(() -> store.append(key, entries));
            case CREATE -> create(key, entries, number, demand);
            case STATE -> {
                JsonObject state = sessions().state(key, demand.count());
                yield TranscriptReply.of(
                        demand == Demand.COUNTED
                                ? state.with(
                                        SessionStates.MESSAGES, store.load(key).size())
                                : state);
            }
            case CHANGE_STATE -> shownIfAsked(appendToCopy(key, entries, demand).state(), demand);
            case FIND -> TranscriptReply.of(Json.of(sessions().exists(key)));
            case SINCE -> TranscriptReply.of(store.since(key, Instant.ofEpochMilli(number), demand.count()));
            case LIST -> TranscriptReply.of(JsonArray.of(store.list(key.scope()), Json::of));
            case LATEST -> TranscriptReply.of(store.latest(key, (int) number));
            case PAGES -> TranscriptReply.of(store.loadInPages(key, (int) number));
            case HOLD ->
                done(() -> handles.put(
                        List.of(key, number),
                        demand == Demand.TRIMMED ? sessions().hold(key, Demand.FEW) : store.hold(key)));
            case APPEND_HELD ->
                done(() -> entries.forEach(Objects.requireNonNull(handles.get(List.of(key, number)))::append));
            case VERSION -> TranscriptReply.of(Json.of(store.version(key)));
            case SAVE_IF -> TranscriptReply.of(Json.of(store.saveIf(key, entries, number)));
            case ARCHIVED -> TranscriptReply.of(store.archived(key));
            case LOAD_AND_SPOIL -> done(() -> store.loadAndSpoil(key));
            case SAVE_AND_SPOIL -> done(() -> store.saveAndSpoil(key, entries));
        };
    }

    private TranscriptReply create(Key key, List<Entry> state, long number, Demand demand) {
        if (demand == Demand.UNNAMED) {
            return TranscriptReply.of(Json.of(sessions().createUnnamed(key.scope(), number == 0 ? null : "")));
        }
        return state.isEmpty()
                ? done(() -> store.create(key))
                : shownIfAsked(sessions().create(key, state.get(0).message().metadata()), demand);
    }

    private SessionStates.Copy appendToCopy(Key key, List<Entry> entries, Demand demand) {
        return sessions().appendToCopy(key, entries.get(0), demand == Demand.PARTIAL);
    }

    private SessionStates sessions() {
        return (SessionStates) store;
    }

    private static TranscriptReply shownIfAsked(JsonObject state, Demand demand) {
        return demand.showsCopy() ? TranscriptReply.of(state) : TranscriptReply.DONE;
    }

    private static TranscriptReply done(Runnable call) {
        call.run();
        return TranscriptReply.DONE;
    }

    @Override
    public void close() throws Exception {
        store.close();
    }
}
