package dev.turnproof.selftest.store;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.StoredSession;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Overrides of readHead and append that differ from the five plain calls. */
final class FastPathFaults {
    private FastPathFaults() {}

    static void addTo(Faults faults) {
        faults.add("the head is read without the scope")
                .caughtBy("SCOPE-01", "expected: nothing")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> readHead(String id) {
                        return super.readHead(id)
                                .or(() -> getInAnyScope(id).map(Row::decode).map(FastPathFaults::head));
                    }
                });

        faults.add("the head is found in any letter case")
                .caughtBy("SCOPE-30", "read the head")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> readHead(String id) {
                        return super.readHead(keysWhere(id::equalsIgnoreCase).stream()
                                .map(Key::id)
                                .findFirst()
                                .orElse(id));
                    }
                });

        faults.add("each instance has a cache of heads")
                .caughtBy("REV-20", "read the head")
                .in(() -> new CachedHeads() {
                    @Override
                    void put(String id, Row row) {
                        heads.remove(id);
                        super.put(id, row);
                    }
                });

        faults.add("a cached head is validated by the first message, which an append leaves alone")
                .caughtBy("REV-20", "read the head")
                .in(() -> new CachedHeads() {
                    private final Map<String, Optional<Json>> stamps = new HashMap<>();

                    @Override
                    public Optional<StoredSession> readHead(String id) {
                        Optional<Json> stamp = read(id).flatMap(now -> now.session().items(SessionList.HISTORY).stream()
                                .findFirst());
                        if (!stamp.equals(stamps.put(id, stamp))) {
                            heads.remove(id);
                        }
                        return super.readHead(id);
                    }
                });

        faults.add("the head alone loses its nulls")
                .caughtBy("HIST-31", "read the head")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> readHead(String id) {
                        return super.readHead(id)
                                .map(stored -> new StoredSession(
                                        Session.of(Rewrite.without(
                                                stored.session().json(),
                                                (name, value) -> value.equals(JsonLiteral.NULL))),
                                        stored.revision()));
                    }
                });

        faults.add("the head alone loses its emoji")
                .caughtBy("HIST-20", "read the head")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> readHead(String id) {
                        return super.readHead(id)
                                .map(stored -> new StoredSession(
                                        Session.of(Rewrite.values(
                                                        stored.session().json(), Rewrite.texts(Rewrite::withoutEmoji))
                                                .asObject()),
                                        stored.revision()));
                    }
                });

        faults.add("a damaged head reads as absent")
                .caughtBy("DUR-10", "read the head of \"new\" -> nothing")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> readHead(String id) {
                        return find(id).flatMap(this::entry).flatMap(unused -> super.readHead(id));
                    }
                });

        faults.add("append skips items that the history already has")
                .caughtBy("HIST-15", "session.history has 1 item, not 2")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        List<Json> old = read(addition.id())
                                .map(stored -> stored.session().items(SessionList.HISTORY))
                                .orElse(List.of());
                        return super.append(
                                Session.of(Rewrite.history(
                                        addition.json(),
                                        items -> items.stream()
                                                .filter(item -> !old.contains(item))
                                                .toList())),
                                expected);
                    }
                });

        faults.add("append takes a deleted session for a live one")
                .caughtBy("REV-11", "expected: not_found")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        return get(addition.id())
                                        .filter(row -> !row.isLive() && row.revision() == expected)
                                        .isPresent()
                                ? save(addition)
                                : super.append(addition, expected);
                    }
                });

        faults.add("append may add only 100 items")
                .caughtBy("HIST-52", "is missing")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        return super.append(
                                addition.withItems(SessionList.TURNS, first(100, addition.items(SessionList.TURNS))),
                                expected);
                    }
                });

        faults.add("append cuts a message at 64 KiB")
                .caughtBy("HIST-50", "is cut to")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        return super.append(
                                Session.of(Rewrite.values(
                                                addition.json(),
                                                Rewrite.texts(
                                                        text -> text.chars().allMatch(c -> c < 128)
                                                                ? Rewrite.cut(text, 65_535)
                                                                : text))
                                        .asObject()),
                                expected);
                    }
                });

        faults.add("append matches its id in any letter case")
                .caughtBy("SCOPE-30", "append to")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        String id = keysWhere(addition.id()::equalsIgnoreCase).stream()
                                .map(Key::id)
                                .findFirst()
                                .orElse(addition.id());
                        return super.append(Session.of(addition.json().with("id", id)), expected);
                    }
                });

        faults.add("append checks and writes in two steps")
                .caughtBy("REV-40", "No order of these calls")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        check(addition.id(), expected);
                        Session old = read(addition.id()).orElseThrow().session();
                        interlude();
                        return save(old.plus(addition));
                    }
                });

        faults.add("the head loses the items of any field that is named like a list")
                .caughtBy("HIST-40", "history has 0 items")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> readHead(String id) {
                        UnaryOperator<Json> emptying =
                                Rewrite.objects(object -> object.get("history") instanceof JsonArray
                                        ? object.with("history", JsonArray.EMPTY)
                                        : object);
                        return super.readHead(id)
                                .map(stored -> new StoredSession(
                                        Session.of(
                                                Rewrite.values(stored.session().json(), emptying)
                                                        .asObject()),
                                        stored.revision()));
                    }
                });

        faults.add("append rounds the numbers that were stored before it")
                .caughtBy("HIST-36", "session.")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        check(addition.id(), expected);
                        Json old = Rewrite.values(
                                read(addition.id()).orElseThrow().session().json(),
                                Rewrite.numbers(
                                        number -> number.scale() > 0 ? number.round(new MathContext(15)) : number));
                        return save(Session.of(old.asObject()).plus(addition));
                    }
                });

        faults.add("an append that changes nothing is skipped")
                .caughtBy("REV-10", "expected: a revision above 1")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        check(addition.id(), expected);
                        return readHead(addition.id()).orElseThrow().session().equals(addition)
                                ? expected
                                : super.append(addition, expected);
                    }
                });

        faults.add("append commits the head before its items")
                .caughtBy("REV-43", "No order of these calls")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        check(addition.id(), expected);
                        Session old = read(addition.id()).orElseThrow().session();
                        long revision = save(old.plus(addition.head()));
                        interlude();
                        if (revision(addition.id()) == revision && exists(addition.id())) {
                            put(addition.id(), new Row(old.plus(addition).json(), revision));
                        }
                        return revision;
                    }
                });
    }

    private static StoredSession head(StoredSession stored) {
        return new StoredSession(stored.session().head(), stored.revision());
    }
}
