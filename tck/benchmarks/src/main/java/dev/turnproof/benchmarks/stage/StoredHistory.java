package dev.turnproof.benchmarks.stage;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** A conversation behind the session port, with the head that the engine gives a session. */
public final class StoredHistory implements History {
    private static final JsonObject HEAD = engineHead();

    private final SessionRepository sessions;
    private final JsonObject head;
    private long revision;

    private StoredHistory(SessionRepository sessions, int messages) {
        Session session = session(messages);
        this.sessions = sessions;
        this.head = session.head().json();
        this.revision = sessions.create(session);
    }

    public static History.Source in(Store store) {
        return messages -> start(store, messages);
    }

    public static StoredHistory start(Store store, int messages) {
        return new StoredHistory(store.sessions(Site.SCOPE), messages);
    }

    /** A session with a new id, not yet stored. */
    public static Session session(int messages) {
        JsonObject head = HEAD.with("id", UUID.randomUUID().toString())
                .with("storageKey", UUID.randomUUID().toString());
        return with(
                head,
                IntStream.range(0, messages)
                        .mapToObj(
                                i -> i % 2 == 0 ? Message.user(Texts.message(i)) : Message.assistant(Texts.message(i)))
                        .toList());
    }

    /** What one turn writes. */
    public Session addition(String prompt, String reply) {
        return with(head, List.of(Message.user(prompt), Message.assistant(reply)));
    }

    public String id() {
        return head.string("id");
    }

    public long revision() {
        return revision;
    }

    @Override
    public void addTurn(String prompt, String reply) {
        revision = sessions.append(addition(prompt, reply), revision);
    }

    @Override
    public List<String> read() {
        return sessions.read(id()).orElseThrow().session().items(SessionList.HISTORY).stream()
                .map(item -> Message.fromJson(item.asObject()).text())
                .toList();
    }

    private static Session with(JsonObject head, List<Message> messages) {
        return Session.of(head.with("updatedAt", Times.format(Instant.now())))
                .withItems(
                        SessionList.HISTORY,
                        messages.stream().map(Message::toJson).toList());
    }

    private static JsonObject engineHead() {
        Store store = new MemoryStore();
        try (Engine engine = InstantModel.engine(store).build()) {
            String id = engine.scope(Site.SCOPE)
                    .sessions()
                    .create("A conversation")
                    .summary()
                    .id();
            return store.sessions(Site.SCOPE).read(id).orElseThrow().session().json();
        }
    }
}
