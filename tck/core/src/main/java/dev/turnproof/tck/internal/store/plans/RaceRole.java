package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one lane of a race does. One that repeats goes on for as long as the others write. */
public enum RaceRole {
    UPDATE(Port.SESSIONS, false),
    APPEND(Port.SESSIONS, false),
    CREATE(Port.SESSIONS, false),
    CREATE_AND_DELETE(Port.SESSIONS, false),
    DELETE(Port.SESSIONS, false),
    /** Writes, reads its own write, deletes, and mostly creates again. */
    CHURN(Port.SESSIONS, false),
    /** A store may read the session again to word its refusal, and find it gone. */
    WRITE_STALE(Port.SESSIONS, true),
    READ(Port.SESSIONS, true),
    LIST(Port.SESSIONS, true),

    APPEND_EVENTS(Port.EVENTS, false),
    CLOSE(Port.EVENTS, false),
    GROW_LOG(Port.EVENTS, false),
    PURGE_EVENTS(Port.EVENTS, false),
    /** Tries the number after the next, which is right once another lane has appended. */
    APPEND_BEHIND(Port.EVENTS, true),
    READ_EVENTS(Port.EVENTS, true),
    READ_AND_APPEND(Port.EVENTS, true),

    PUT(Port.ARTIFACTS, false),
    PURGE_AND_PUT(Port.ARTIFACTS, false),
    READ_ARTIFACTS(Port.ARTIFACTS, true),
    PUT_OTHERS(Port.ARTIFACTS, true);

    final Port port;
    final boolean repeats;

    RaceRole(Port port, boolean repeats) {
        this.port = port;
        this.repeats = repeats;
    }

    /** What has to be stored before the race in which this one leads. */
    List<ScopedCall> setUp(Calls calls) {
        List<String> inner = calls.inner();
        return switch (this) {
            case CREATE, CREATE_AND_DELETE, PUT -> List.of();
            case APPEND_EVENTS, GROW_LOG ->
                calls.trial().random().nextBoolean()
                        ? List.of()
                        : List.of(calls.small().firstWrite(port));
            case PURGE_EVENTS ->
                inner.stream().map(run -> calls.appendEvents(run, false)).toList();
            case CHURN -> List.of(calls.firstWrite(port));
            case PURGE_AND_PUT ->
                Stream.concat(
                                IntStream.range(1, calls.mix().get(Thresholds.COUNT))
                                        .mapToObj(i -> calls.small().put(calls.name("a" + i))),
                                Stream.of(calls.firstWrite(port)))
                        .toList();
            default -> List.of(calls.small().firstWrite(port));
        };
    }

    List<ScopedCall> calls(Calls calls) {
        Calls small = calls.small();
        String first = calls.inner().get(0);
        Random random = calls.trial().random();
        return switch (this) {
            case UPDATE -> List.of(calls.update(), calls.read(), small.update());
            case APPEND -> List.of(calls.append(), calls.read(), small.append());
            case CREATE -> List.of(calls.create(), small.create());
            case CREATE_AND_DELETE ->
                List.of(calls.create(), calls.delete(), small.create(), calls.delete(), small.create(), calls.delete());
            case DELETE -> List.of(calls.delete(), small.create());
            case CHURN ->
                List.of(
                        random.nextInt(3) == 0 ? calls.append() : calls.update(),
                        calls.read(),
                        calls.update(),
                        calls.delete(),
                        // A session that stays deleted shows what a slow reader puts back.
                        random.nextInt(3) == 0 ? calls.read() : calls.create());
            case WRITE_STALE ->
                List.of(
                        calls.literal(new SessionCall.Delete(calls.id(), 0)),
                        calls.literal(small.update().call()));
            case READ -> List.of(calls.read(), calls.read(), calls.readHead());
            case LIST -> shuffled(Stream.concat(calls.lists().stream(), Stream.of(calls.read(), calls.read())), random);
            case APPEND_EVENTS ->
                List.of(calls.appendEvents(first, false), calls.readEvents(first), small.appendEvents(first, false));
            case CLOSE -> List.of(calls.with(Thresholds.COUNT, 1).appendEvents(first, true));
            case GROW_LOG ->
                List.of(
                        calls.with(Thresholds.COUNT, 2).appendEvents(first, false),
                        calls.appendEvents(first, false),
                        small.appendEvents(first, false),
                        small.appendEvents(first, false),
                        small.appendEvents(first, false),
                        small.appendEvents(first, true));
            case PURGE_EVENTS -> List.of(calls.purgeEvents());
            case APPEND_BEHIND ->
                List.of(new ScopedCall(
                        calls.scope(),
                        small.appendEvents(first, random.nextInt(3) == 0).call(),
                        new ScopedCall.Reference(0, 1)));
            case READ_EVENTS ->
                shuffled(
                        Stream.concat(calls.inner().stream(), Stream.of(first, first))
                                .map(calls::readEvents),
                        random);
            case READ_AND_APPEND ->
                shuffled(calls.inner().stream(), random).stream()
                        .flatMap(run -> Stream.of(calls.readEvents(run), small.appendEvents(run, false)))
                        .toList();
            case PUT -> List.of(calls.put(first));
            case PURGE_AND_PUT ->
                List.of(
                        small.put(calls.inner().get(1)),
                        calls.purgeArtifacts(),
                        calls.put(first),
                        small.put(calls.inner().get(1)),
                        calls.purgeArtifacts(),
                        small.put(first));
            case READ_ARTIFACTS ->
                shuffled(
                        Stream.of(
                                calls.listArtifacts(),
                                calls.readArtifact(first),
                                calls.readArtifact(first),
                                calls.readArtifact(calls.inner().get(1))),
                        random);
            case PUT_OTHERS ->
                shuffled(
                        Stream.of(
                                calls.listArtifacts(),
                                small.put(calls.inner().get(2)),
                                calls.readArtifact(calls.inner().get(2))),
                        random);
        };
    }

    private static <T> List<T> shuffled(Stream<T> items, Random random) {
        var all = new ArrayList<>(items.toList());
        Collections.shuffle(all, random);
        return all;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
