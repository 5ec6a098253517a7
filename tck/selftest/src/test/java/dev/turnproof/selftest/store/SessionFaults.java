package dev.turnproof.selftest.store;

import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.StoredSession;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sessions that do not come back as they were saved. */
final class SessionFaults {
    private SessionFaults() {}

    static void addTo(Faults faults) {
        faults.add("positions are times of whole seconds, which tie")
                .from("spring-projects/spring-ai#4739")
                .caughtBy("HIST-04", "session.history is out of order")
                .changingSessions(session -> Rewrite.history(
                        session,
                        items -> items.stream()
                                .sorted(Comparator.comparing(Json::toString))
                                .toList()));

        faults.add("history comes back newest first")
                .from("spring-projects/spring-ai#5330")
                .caughtBy("HIST-04", "session.history is out of order")
                .changingSessions(session -> Rewrite.history(session, Rewrite::reversed));

        faults.add("of two saves with one time the first counts as the latest")
                .from("langgraph4j/langgraph4j#347")
                .caughtBy("HIST-05", "session.name is \"v1\", not \"v2\"")
                .in(() -> new SoundSessions() {
                    @Override
                    JsonObject body(Session session) {
                        return find(session.id())
                                .flatMap(Row::body)
                                .filter(old -> old.get("updatedAt")
                                        .equals(session.json().get("updatedAt")))
                                .orElse(session.json());
                    }
                });

        faults.add("the schema has no room for tool calls")
                .from("spring-projects/spring-ai#3342")
                .caughtBy("HIST-15", "toolCalls is missing")
                .changingSessions(session -> Rewrite.messages(session, message -> message.without("toolCalls")));

        faults.add("a tool result is written as an empty row")
                .from("spring-projects/spring-ai#5013")
                .caughtBy("HIST-15", "history[0].text should not be there, but is \"\"")
                .changingSessions(session -> Rewrite.messages(
                        session,
                        message -> message.string("role").equals("tool") ? message.with("text", "") : message));

        faults.add("a message loses the provider's opaque data")
                .from("openclaw/openclaw#43691")
                .caughtBy("HIST-15", "metadata is missing")
                .changingSessions(session -> Rewrite.messages(session, message -> message.without("metadata")));

        faults.add("times without a zone are read seven hours off")
                .from("google/adk-python#1848")
                .caughtBy("HIST-01", "is \"2027-01-02T19:00:00.000Z\", not")
                .changingSessions(session -> Rewrite.times(session, time -> time.plus(Duration.ofHours(7))));

        faults.add("times end in 2038")
                .caughtBy("HIST-10", "is \"2038-01-19T03:14:07.000Z\", not")
                .changingSessions(session -> Rewrite.times(
                        session, time -> Collections.min(List.of(time, Instant.ofEpochSecond(Integer.MAX_VALUE)))));

        faults.add("a missing session is an error")
                .caughtBy("HIST-02", "-> not_found expected: nothing")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> read(String id) {
                        return Optional.of(super.read(id).orElseThrow(() -> new NotFoundException(id)));
                    }
                });

        faults.add("history is taken to be append-only")
                .caughtBy("HIST-04", "session.history is out of order")
                .in(() -> new SoundSessions() {
                    @Override
                    JsonObject body(Session session) {
                        List<Json> old = read(session.id())
                                .map(stored -> stored.session().items(SessionList.HISTORY))
                                .orElse(List.of());
                        return Rewrite.history(
                                session.json(),
                                items -> items.size() < old.size() || old.size() < 2
                                        ? items
                                        : Stream.concat(
                                                        old.stream(),
                                                        items.stream().skip(old.size()))
                                                .toList());
                    }
                });

        faults.add("only create writes the creation time")
                .caughtBy("HIST-05", "session.createdAt is")
                .in(() -> new SoundSessions() {
                    @Override
                    JsonObject body(Session session) {
                        JsonObject first = find(session.id()).flatMap(Row::body).orElse(session.json());
                        return session.json().with("createdAt", first.get("createdAt"));
                    }
                });

        faults.add("a delete leaves the history to the next session of that id")
                .from("google/adk-python#2752")
                .caughtBy("HIST-06", "is \"prompt v1\", not \"prompt v3\"")
                .in(() -> new SoundSessions() {
                    private final Map<String, List<Json>> orphans = new HashMap<>();

                    @Override
                    void remove(String id) {
                        orphans.put(id, read(id).orElseThrow().session().items(SessionList.HISTORY));
                        super.remove(id);
                    }

                    @Override
                    public long create(Session session) {
                        return super.create(
                                session.withItems(SessionList.HISTORY, orphans.getOrDefault(session.id(), List.of())));
                    }
                });

        faults.add("the queue is taken for transient state")
                .caughtBy("HIST-07", "session.queuedPrompts is missing")
                .changingSessions(session -> session.without("queuedPrompts"));

        faults.add("missing lists get a default")
                .caughtBy("HIST-08", "session.turns should not be there")
                .changingSessions(session ->
                        JsonObject.EMPTY.with("turns", JsonArray.EMPTY).withAll(session));

        faults.add("retention is an enum")
                .caughtBy("HIST-11", "session.retention is \"reusable\", not")
                .changingSessions(session -> session.string("retention").equals("one_off")
                        ? session
                        : session.with("retention", "reusable"));

        faults.add("append merges the head")
                .caughtBy("HIST-12", "session.extra should not be there")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        check(addition.id(), expected);
                        JsonObject head = read(addition.id())
                                .orElseThrow()
                                .session()
                                .head()
                                .json();
                        return super.append(Session.of(head.withAll(addition.json())), expected);
                    }
                });

        faults.add("append replaces the lists")
                .caughtBy("HIST-12", "session.history has 1 item, not 2")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        return update(addition, expected);
                    }
                });

        faults.add("the head is a copy that only append renews")
                .caughtMatching("HIST-13", "read the head of \"s\" -> \"v\\d+\" at revision \\d expected: \"v")
                .in(() -> new CachedHeads() {
                    @Override
                    public long append(Session addition, long expected) {
                        heads.remove(addition.id());
                        return super.append(addition, expected);
                    }
                });

        faults.add("deleting a session cascades to its events")
                .caughtBy("HIST-14", "-> no events, last 0, open expected: 1, last 1")
                .in(() -> new SoundSessions() {
                    @Override
                    void remove(String id) {
                        super.remove(id);
                        store.tables.logs().remove(key(id));
                    }
                });
    }
}
