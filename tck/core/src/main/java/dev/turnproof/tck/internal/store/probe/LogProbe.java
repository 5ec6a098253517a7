package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.EventCall;
import java.util.List;

/** One run's event log, for rules. Its verbs work like those of {@link SessionProbe}. */
public record LogProbe(StoreProbe probe, String sessionId, String runId) {
    public LogProbe {
        probe.require(Port.EVENTS);
    }

    public LogProbe(StoreProbe probe) {
        this(probe, probe.id("s"), probe.id("r"));
    }

    public LogProbe(Trial trial) {
        this(new StoreProbe(trial));
    }

    public LogProbe via(Via via) {
        return new LogProbe(probe.via(via), sessionId, runId);
    }

    /** Another run of the same session. */
    public LogProbe ofRun(String name) {
        return new LogProbe(probe, sessionId, probe.id(name));
    }

    /** The run of the same id in another session. */
    public LogProbe ofSession(String name) {
        return new LogProbe(probe, probe.id(name), runId);
    }

    public long lastSeq() {
        return probe.held().logs(probe.scope(), sessionId).log(runId).lastSeq();
    }

    /** Appends that many sample events at the next numbers. */
    public EventBatch append(int count) {
        return append(probe.samples().batch(lastSeq() + 1, count, false));
    }

    public EventBatch appendAndClose(int count) {
        return append(probe.samples().batch(lastSeq() + 1, count, true));
    }

    public EventBatch append(List<StoredEvent> events) {
        return append(new EventBatch(events, false));
    }

    public EventBatch append(EventBatch batch) {
        probe.play(new EventCall.Append(sessionId, runId, batch));
        return batch;
    }

    public StoreAttempt tryAppend(long firstSeq, int count, boolean close) {
        return tryAppend(probe.samples().batch(firstSeq, count, close));
    }

    public StoreAttempt tryAppend(EventBatch batch) {
        return probe.attempt(new EventCall.Append(sessionId, runId, batch));
    }

    /** Purges every log of the session. */
    public void purge() {
        probe.play(new EventCall.Purge(sessionId));
    }

    public void checkRead() {
        checkRead(0, Limits.EVENT_PAGE);
    }

    public void checkRead(long afterSeq, int limit) {
        probe.play(new EventCall.Read(sessionId, runId, afterSeq, limit));
    }
}
