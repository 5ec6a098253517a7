package dev.turnproof.benchmarks.stage;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.TurnResult;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A conversation that grows by whole turns of an engine with an {@link InstantModel}. */
public record EngineHistory(ScopedEngine engine, String id) implements History {
    public static History.Source in(Engine engine, Store store) {
        return messages -> start(engine, store, messages);
    }

    /** Runs one turn and copies its records, which leaves the session as that many turns would, without their logs. */
    public static EngineHistory start(Engine engine, Store store, int messages) {
        ScopedEngine scoped = engine.scope(Site.SCOPE);
        var history = new EngineHistory(
                scoped, scoped.sessions().create("A conversation").summary().id());
        if (messages > 0) {
            String turnId = history.submit(Texts.message(0)).run().runId();
            SessionRepository sessions = store.sessions(Site.SCOPE);
            StoredSession stored = sessions.read(history.id).orElseThrow();
            Session longer = stored.session();
            List<String> ids = Stream.generate(() -> UUID.randomUUID().toString())
                    .limit(messages / 2 - 1)
                    .toList();
            for (SessionList list : SessionList.values()) {
                String items = JsonArray.of(longer.items(list)).toString();
                longer = longer.withItems(
                        list,
                        ids.stream()
                                .flatMap(id -> Json.parse(items.replace(turnId, id)).asArray().items().stream())
                                .toList());
            }
            if (messages > 2) {
                sessions.append(longer, stored.revision());
            }
            // An engine that has just run those turns holds the session.
            scoped.sessions().require(history.id);
        }
        return history;
    }

    public TurnResult submit(String prompt) {
        TurnResult result = engine.turns().submit(id, prompt);
        if (!result.succeeded()) {
            throw new IllegalStateException("the turn ended as " + result.outcome() + ": " + result.failure());
        }
        return result;
    }

    /** The model chooses the reply. */
    @Override
    public void addTurn(String prompt, String reply) {
        submit(prompt);
    }

    @Override
    public List<String> read() {
        return engine.sessions().require(id).history().stream()
                .map(Message::text)
                .toList();
    }
}
