package dev.turnproof.engine.internal.session;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The random marks of a session's latest writes, from which a writer learns whether a failed call took effect. */
final class Stamps {
    private static final String FIELD = "writes";
    private static final int KEPT = 8;

    private Stamps() {}

    static Head stamp(Head head) {
        List<Json> earlier = of(head);
        var stamps = new ArrayList<>(earlier.subList(Math.max(0, earlier.size() - KEPT + 1), earlier.size()));
        stamps.add(Json.of(Long.toString(ThreadLocalRandom.current().nextLong() >>> 12, Character.MAX_RADIX)));
        return head.edit(json -> json.with(FIELD, JsonArray.of(stamps)));
    }

    /** Whether the stamped write is among those that led to the current head. */
    static boolean happened(Head write, Head current) {
        List<Json> stamps = of(write);
        return of(current).contains(stamps.get(stamps.size() - 1));
    }

    /** Whether the current head's marks reach back far enough to show that write, had it happened. */
    static boolean wouldShow(Head write, Head current) {
        List<Json> stamps = of(write);
        return stamps.size() == 1 ? of(current).size() < KEPT : of(current).contains(stamps.get(stamps.size() - 2));
    }

    private static List<Json> of(Head head) {
        return head.json().get(FIELD) instanceof JsonArray stamps ? stamps.items() : List.of();
    }
}
