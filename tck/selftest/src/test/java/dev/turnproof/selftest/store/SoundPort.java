package dev.turnproof.selftest.store;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A port of one instance in one scope. Its fields therefore live as long as the instance, and only there. */
abstract class SoundPort<V> implements Piece {
    SoundStore store;
    String scope;

    abstract Table<V> table();

    Key key(String sessionId) {
        return store.key(scope, sessionId);
    }

    Optional<V> get(String sessionId) {
        return table().get(key(sessionId));
    }

    void put(String sessionId, V value) {
        store.fixture.beforeWrite(key(sessionId));
        table().put(key(sessionId), value);
    }

    void drop(String sessionId) {
        table().remove(key(sessionId));
    }

    boolean isLive(V value) {
        return true;
    }

    /** What a query finds that forgets the scope. */
    final List<Key> keysInAnyScope(String sessionId) {
        return table().keys().stream()
                .filter(key -> key.id().equals(sessionId)
                        && table().get(key).filter(this::isLive).isPresent())
                .toList();
    }

    final Optional<V> getInAnyScope(String sessionId) {
        return keysInAnyScope(sessionId).stream().findFirst().flatMap(table()::get);
    }

    /** What a query finds that matches ids in this scope loosely. */
    final List<Key> keysWhere(Predicate<String> id) {
        return table().keys().stream()
                .filter(key -> key.scope().equals(scope) && id.test(key.id()))
                .toList();
    }

    /** Something that a fault keeps in storage beside the records, so that all instances and scopes share it. */
    @SuppressWarnings("unchecked") // A name always holds one type.
    final <T> T kept(String name, Supplier<T> initial) {
        return (T) store.fixture.kept.computeIfAbsent(name, unused -> initial.get());
    }

    final void interlude() {
        store.interlude();
    }

    static <T> List<T> first(int count, List<T> items) {
        return items.subList(0, Math.min(count, items.size()));
    }

    static <T> List<T> last(int count, List<T> items) {
        return items.subList(Math.max(0, items.size() - count), items.size());
    }
}
