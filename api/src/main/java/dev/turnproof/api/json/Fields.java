package dev.turnproof.api.json;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An object's fields in order, as a read-only map. Nearly all objects are small, and two arrays are far cheaper to fill
 * and copy than a hash table, so only a large one gets an index.
 */
final class Fields extends AbstractMap<String, Json> {
    private static final int MOST_WITHOUT_INDEX = 24;

    private String[] names;
    private Json[] values;
    private int size;
    private @Nullable Map<String, Integer> index;

    Fields(int capacity) {
        names = new String[capacity];
        values = new Json[capacity];
    }

    /** A copy with room for that many more. */
    Fields(Fields other, int room) {
        size = other.size;
        names = Arrays.copyOf(other.names, size + room);
        values = Arrays.copyOf(other.values, size + room);
        index = other.index == null ? null : new HashMap<>(other.index);
    }

    /** Only for whoever is still building these fields. Returns whether the name is new. */
    boolean set(String name, Json value) {
        int at = find(name);
        if (at < 0) {
            add(name, value);
        } else {
            values[at] = value;
        }
        return at < 0;
    }

    Fields without(String name) {
        var rest = new Fields(size);
        for (int i = 0; i < size; i++) {
            if (!names[i].equals(name)) {
                rest.add(names[i], values[i]);
            }
        }
        return rest;
    }

    String name(int position) {
        return names[position];
    }

    Json value(int position) {
        return values[position];
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return get(name) != null;
    }

    @Override
    public @Nullable Json get(@Nullable Object name) {
        int at = name instanceof String text ? find(text) : -1;
        return at < 0 ? null : values[at];
    }

    @Override
    public Set<Map.Entry<String, Json>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Map.Entry<String, Json>> iterator() {
                return IntStream.range(0, size)
                        .mapToObj(i -> Map.entry(names[i], values[i]))
                        .iterator();
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /** As {@link Map} defines it, without an entry for each field. */
    @Override
    public boolean equals(@Nullable Object other) {
        if (other == this || !(other instanceof Fields fields)) {
            return super.equals(other);
        }
        boolean same = size == fields.size;
        for (int i = 0; same && i < size; i++) {
            same = values[i].equals(fields.get(names[i]));
        }
        return same;
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int i = 0; i < size; i++) {
            hash += names[i].hashCode() ^ values[i].hashCode();
        }
        return hash;
    }

    private int find(String name) {
        if (index != null) {
            return index.getOrDefault(name, -1);
        }
        int hash = name.hashCode();
        for (int i = 0; i < size; i++) {
            if (names[i].hashCode() == hash && names[i].equals(name)) {
                return i;
            }
        }
        return -1;
    }

    private void add(String name, Json value) {
        if (size == names.length) {
            names = Arrays.copyOf(names, 2 * size + 1);
            values = Arrays.copyOf(values, 2 * size + 1);
        }
        names[size] = name;
        values[size++] = value;
        if (size > MOST_WITHOUT_INDEX) {
            index = index == null ? new HashMap<>() : index;
            for (int i = index.size(); i < size; i++) {
                index.put(names[i], i);
            }
        }
    }
}
