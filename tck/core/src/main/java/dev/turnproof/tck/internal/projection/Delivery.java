package dev.turnproof.tck.internal.projection;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.projection.Request;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Sends a story's events in any order, and works out which views are right after each. Events are named by their
 * position in the story, from 1. A client that drops early events has applied the fewest, and one that keeps them the
 * most; every view from the one to the other is right.
 */
final class Delivery {
    private final String sessionId;
    private final List<RunScript.Entry> entries;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final BitSet arrived = new BitSet();
    private int fewest;

    Delivery(RunScript story) {
        sessionId = story.sessionId();
        entries = story.entries();
    }

    static Case inOrder(String name, RunScript story) {
        return new Delivery(story).all().named(name);
    }

    int size() {
        return entries.size();
    }

    Delivery send(int... positions) {
        for (int position : positions) {
            sendAs(position, UnaryOperator.identity());
        }
        return this;
    }

    Delivery range(int first, int last) {
        return send(IntStream.rangeClosed(first, last).toArray());
    }

    Delivery all() {
        return range(1, size());
    }

    /** Sends the event in another spelling that means the same. */
    Delivery sendAs(int position, UnaryOperator<JsonObject> respell) {
        RunScript.Entry entry = entries.get(position - 1);
        // A client may well move on to a newer turn at once, so none is sent before the older one is whole.
        if (fewest < entry.turnStart()) {
            return this;
        }
        arrived.set(position - 1);
        if (position == fewest + 1) {
            fewest++;
        }
        return add(respell.apply(entry.event()).toString(), false);
    }

    /** Sends text that is no event. */
    Delivery malformed(String text) {
        return add(text, true);
    }

    JsonObject event(int position) {
        return entries.get(position - 1).event();
    }

    /** What the client must ask for because of the event just sent. */
    Delivery needs(Request request) {
        Arrival last = arrivals.remove(arrivals.size() - 1);
        arrivals.add(new Arrival(sessionId, last.text(), last.malformed(), last.views(), request));
        return this;
    }

    Arrival last() {
        return arrivals.get(arrivals.size() - 1);
    }

    Case named(String name) {
        return new Case(name, List.copyOf(arrivals));
    }

    private Delivery add(String text, boolean malformed) {
        List<JsonObject> views = IntStream.rangeClosed(fewest, arrived.nextClearBit(0))
                .mapToObj(applied ->
                        applied == 0 ? Views.IDLE : entries.get(applied - 1).view())
                .distinct()
                .toList();
        arrivals.add(new Arrival(sessionId, text, malformed, views, null));
        return this;
    }
}
