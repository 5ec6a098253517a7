package dev.turnproof.tck.internal.transcript.call;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Shortens the random names that keep checks apart, so that a failure shows "id1" and "id2". */
public final class Aliases {
    private final Set<String> names = ConcurrentHashMap.newKeySet();
    private final Map<String, List<String>> shown = new HashMap<>();

    /** Returns the name. */
    public String add(String name) {
        names.add(name);
        return name;
    }

    /** Names of each kind are numbered as they are first shown. */
    synchronized String shorten(String text, String kind) {
        String name = names.stream().filter(text::contains).findAny().orElse(null);
        if (name == null) {
            return text;
        }
        List<String> ofKind = shown.computeIfAbsent(kind, unused -> new ArrayList<>());
        if (!ofKind.contains(name)) {
            ofKind.add(name);
        }
        return text.replace(name, kind + (ofKind.indexOf(name) + 1));
    }
}
