package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A kind of write that a kill or an outage is aimed at. */
public enum AimedWrite {
    UPDATE(Port.SESSIONS),
    APPEND(Port.SESSIONS),
    CREATE(Port.SESSIONS),
    DELETE(Port.SESSIONS),
    APPEND_EVENTS(Port.EVENTS),
    CLOSE(Port.EVENTS),
    PURGE_EVENTS(Port.EVENTS),
    PUT(Port.ARTIFACTS),
    PURGE_ARTIFACTS(Port.ARTIFACTS);

    private static final int FEWEST_PURGED = 8;

    final Port port;

    AimedWrite(Port port) {
        this.port = port;
    }

    /** Calls that end with one such write, and that succeed whatever an earlier kill has left under the id. */
    List<ScopedCall> calls(Calls calls) {
        Calls small = calls.small();
        int purged = Math.max(FEWEST_PURGED, calls.mix().get(Thresholds.COUNT));
        String fresh = calls.name(calls.samples().mark());
        return switch (this) {
            case UPDATE -> List.of(small.create(), calls.readHead(), calls.update());
            case APPEND -> List.of(small.create(), calls.readHead(), calls.append());
            case CREATE -> List.of(calls.readHead(), calls.delete(), calls.create());
            case DELETE -> List.of(calls.create(), calls.readHead(), calls.delete());
            case APPEND_EVENTS ->
                List.of(
                        calls.literal(
                                new EventCall.Read(calls.id(), calls.inner().get(0), 0, 1)),
                        calls.appendEvents(calls.inner().get(0), false));
            case CLOSE -> List.of(calls.appendEvents(fresh, true));
            case PUT -> List.of(calls.put(fresh));
            case PURGE_EVENTS ->
                Stream.concat(
                                IntStream.range(0, purged)
                                        .mapToObj(i ->
                                                (i == 0 ? calls : small).appendEvents(calls.name("r" + i), i % 2 == 0)),
                                Stream.of(calls.purgeEvents()))
                        .toList();
            case PURGE_ARTIFACTS ->
                Stream.concat(
                                IntStream.range(0, purged)
                                        .mapToObj(i -> (i == 0 ? calls : small).put(calls.name("a" + i))),
                                Stream.of(calls.purgeArtifacts()))
                        .toList();
        };
    }

    List<ScopedCall> calls(Calls calls, int times) {
        return IntStream.range(0, times)
                .mapToObj(i -> calls(calls))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
