package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The event logs of one session.
 *
 * @param logs each whole log by its run
 */
public record LogsState(Map<String, EventPage> logs) implements KeyState {
    static final LogsState EMPTY = new LogsState(Map.of());

    public EventPage log(String runId) {
        return logs.getOrDefault(runId, EventPage.EMPTY);
    }

    @Override
    public StoreReply expected(StoreCall call) {
        if (call instanceof EventCall.Append append) {
            EventPage log = log(append.runId());
            if (log.closed()) {
                return StoreReply.RUN_CLOSED;
            }
            return append.batch().firstSeq() == log.lastSeq() + 1
                    ? StoreReply.DONE
                    : StoreReply.sequenceConflict(log.lastSeq());
        }
        if (call instanceof EventCall.Read read) {
            EventPage log = log(read.runId());
            int from = (int) Math.min(read.afterSeq(), log.lastSeq());
            int to = (int) Math.min((long) from + read.limit(), log.lastSeq());
            return new StoreReply.Events(new EventPage(log.events().subList(from, to), log.lastSeq(), log.closed()));
        }
        return StoreReply.DONE;
    }

    @Override
    public LogsState afterUnseen(StoreCall call) {
        if (call instanceof EventCall.Append append && expected(call).equals(StoreReply.DONE)) {
            var events = new ArrayList<StoredEvent>(log(append.runId()).events());
            events.addAll(append.batch().events());
            var changed = new LinkedHashMap<>(logs);
            changed.put(
                    append.runId(),
                    new EventPage(events, events.size(), append.batch().close()));
            return new LogsState(changed);
        }
        return call instanceof EventCall.Purge ? EMPTY : this;
    }

    @Override
    public List<StoreCall> reads(String sessionId) {
        var reads = new ArrayList<StoreCall>();
        logs.forEach((runId, log) -> {
            for (long after = 0; after < log.lastSeq(); after += Limits.EVENT_PAGE) {
                reads.add(new EventCall.Read(sessionId, runId, after, Limits.EVENT_PAGE));
            }
        });
        return reads;
    }

    @Override
    public boolean isEmpty() {
        return logs.isEmpty();
    }
}
