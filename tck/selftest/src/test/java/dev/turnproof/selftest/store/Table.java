package dev.turnproof.selftest.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Values that are replaced in one step. */
interface Table<V> {
    Optional<V> get(Key key);

    void put(Key key, V value);

    void remove(Key key);

    List<Key> keys();

    record InMemory<V>(Map<Key, V> values) implements Table<V> {
        InMemory() {
            this(Collections.synchronizedMap(new LinkedHashMap<>()));
        }

        @Override
        public Optional<V> get(Key key) {
            return Optional.ofNullable(values.get(key));
        }

        @Override
        public void put(Key key, V value) {
            values.put(key, value);
        }

        @Override
        public void remove(Key key) {
            values.remove(key);
        }

        @Override
        public List<Key> keys() {
            return new ArrayList<>(values.keySet());
        }
    }
}
