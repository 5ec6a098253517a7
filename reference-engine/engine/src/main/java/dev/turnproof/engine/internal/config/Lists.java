package dev.turnproof.engine.internal.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Joins lists that nobody changes. */
public final class Lists {
    private Lists() {}

    /** The items of both, in order. */
    public static <T> List<T> join(List<T> first, List<T> second) {
        if (second.isEmpty()) {
            return first;
        }
        var all = new ArrayList<T>(first.size() + second.size());
        all.addAll(first);
        all.addAll(second);
        return Collections.unmodifiableList(all);
    }
}
