package dev.turnproof.tck.internal.transcript.spec;

import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.transcript.Entry;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One transcript.
 *
 * @param entries all that were written, of which a window may have dropped the oldest
 * @param version the store's own number, if a caller has read it since the last write
 * @param copies the loaded copies, by their numbers
 */
public record TranscriptState(
        boolean exists, List<Entry> entries, List<Entry> archive, OptionalLong version, Map<Long, Copy> copies) {
    public static final TranscriptState NONE =
            new TranscriptState(false, List.of(), List.of(), OptionalLong.empty(), Map.of());

    /** What has happened to a transcript since a copy of it was loaded. */
    public enum Copy {
        CURRENT,
        OVERTAKEN,
        DELETED
    }

    /** The state once the call has been carried out. */
    TranscriptState after(TranscriptCall call) {
        List<Entry> given = call.entries();
        if (call.demand() == Demand.PARTIAL) {
            return this;
        }
        return switch (call.action()) {
            case CREATE -> exists ? this : holding(entries, archive);
            case DELETE -> new TranscriptState(false, List.of(), List.of(), OptionalLong.empty(), all(Copy.DELETED));
            case SAVE, SAVE_AND_SPOIL -> holding(given, archive);
            case SAVE_IF -> isAt(call.number()) ? holding(given, join(archive, notIn(given, entries))) : this;
            case APPEND ->
                holding(join(entries, call.demand() == Demand.ONCE ? notIn(entries, given) : given), archive);
            case APPEND_HELD ->
                copy(call) == Copy.DELETED
                        ? this
                        : holding(join(entries, given), archive).loaded(call.number());
            case HOLD -> loaded(call.number());
            case LOAD, LIST, LATEST, PAGES, VERSION, ARCHIVED, LOAD_AND_SPOIL, STATE, CHANGE_STATE, SINCE, FIND -> this;
        };
    }

    TranscriptState at(long read) {
        return new TranscriptState(exists, entries, archive, OptionalLong.of(read), copies);
    }

    boolean isAt(long expected) {
        return version.equals(OptionalLong.of(expected));
    }

    Copy copy(TranscriptCall call) {
        return copies.getOrDefault(call.number(), Copy.DELETED);
    }

    private TranscriptState holding(List<Entry> held, List<Entry> archived) {
        return new TranscriptState(true, held, archived, OptionalLong.empty(), all(Copy.OVERTAKEN));
    }

    private TranscriptState loaded(long number) {
        var more = new HashMap<>(copies);
        more.put(number, Copy.CURRENT);
        return new TranscriptState(exists, entries, archive, version, more);
    }

    private Map<Long, Copy> all(Copy least) {
        var aged = new HashMap<>(copies);
        aged.replaceAll((number, copy) -> Collections.max(List.of(copy, least)));
        return aged;
    }

    private static List<Entry> notIn(List<Entry> others, List<Entry> entries) {
        Set<String> ids = others.stream().map(Entry::id).collect(Collectors.toSet());
        return entries.stream().filter(entry -> !ids.contains(entry.id())).toList();
    }

    private static List<Entry> join(List<Entry> first, List<Entry> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
