package dev.turnproof.benchmarks.stage;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.internal.JointAppends;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import java.util.List;
import java.util.UUID;

/** The two commits of a real turn, sent to PostgreSQL again and again with no engine. No turn can take less. */
public final class TurnWrites implements History {
    private final JointAppends port;
    private final Session turn;
    private final List<StoredEvent> events;
    private final String key;
    private long revision;

    private TurnWrites(Engine engine, Store store) {
        EngineHistory real = EngineHistory.start(engine, store, 0);
        String runId = real.submit(Texts.message(0)).run().runId();
        StoredSession stored = store.sessions(Site.SCOPE).read(real.id()).orElseThrow();
        this.port = (JointAppends) store.sessions(Site.SCOPE);
        this.turn = stored.session();
        this.key = turn.json().string("storageKey");
        this.events = store.events(Site.SCOPE).read(key, runId, 0, 100).events();
        this.revision = stored.revision();
    }

    /** An append costs the same at any length, so each of these starts with one turn. */
    public static History.Source in(Engine engine, Store store) {
        return messages -> new TurnWrites(engine, store);
    }

    @Override
    public void addTurn(String prompt, String reply) {
        String runId = UUID.randomUUID().toString();
        revision = port.tryAppend(turn.head(), revision, key, runId, new EventBatch(events.subList(0, 1), false))
                .orElseThrow();
        revision = port.tryAppend(turn, revision, key, runId, new EventBatch(events.subList(1, events.size()), true))
                .orElseThrow();
    }

    @Override
    public List<String> read() {
        throw new UnsupportedOperationException("only its writes are timed");
    }
}
