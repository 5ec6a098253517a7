package dev.turnproof.benchmarks.stage;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;

/** A run's log, written through the port with the events that the engine stores for a streaming reply. */
public final class Deltas {
    private final EventLog log;
    private final RunRef run;
    private final String key;
    private long seq;

    private Deltas(Store store, String sessionId, String key) {
        this.log = store.events(Site.SCOPE);
        this.run = new RunRef(sessionId, UUID.randomUUID().toString());
        this.key = key;
        append(List.of(new Payload.RunStarted(run.runId(), "Go on.")), false);
    }

    /** An open run of a new session. */
    public static Deltas start(Store store) {
        Session session = StoredHistory.session(0);
        store.sessions(Site.SCOPE).create(session);
        return new Deltas(store, session.id(), session.json().string("storageKey"));
    }

    /** A completed run with that many events. */
    public static Deltas completed(Store store, int events) {
        Deltas deltas = start(store);
        while (deltas.seq < events - 1) {
            deltas.add((int) Math.min(Limits.EVENT_PAGE, events - 1 - deltas.seq));
        }
        deltas.append(List.of(new Payload.RunCompleted()), true);
        return deltas;
    }

    public static StoredEvent event(RunRef run, long seq) {
        return event(run, seq, delta(seq));
    }

    public RunRef run() {
        return run;
    }

    /** What the log is filed under. */
    public String key() {
        return key;
    }

    /** Commits that many deltas as one batch. */
    public Deltas add(int count) {
        append(
                LongStream.rangeClosed(seq + 1, seq + count)
                        .mapToObj(Deltas::delta)
                        .toList(),
                false);
        return this;
    }

    private void append(List<Payload> payloads, boolean close) {
        var events = new ArrayList<StoredEvent>();
        payloads.forEach(payload -> events.add(event(run, ++seq, payload)));
        log.append(key, run.runId(), new EventBatch(events, close));
    }

    private static Payload delta(long seq) {
        return new Payload.MessageDelta(Texts.message((int) (seq % 1_000)).substring(0, 20));
    }

    private static StoredEvent event(RunRef run, long seq, Payload payload) {
        return new StoredEvent(new RunEvent(run.sessionId(), run.runId(), seq, Instant.now(), payload).toJson());
    }
}
