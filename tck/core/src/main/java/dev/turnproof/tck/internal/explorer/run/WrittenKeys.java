package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.spec.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an execution has aimed writes at, so that all of it can be read back and removed. */
final class WrittenKeys<S, C> {
    private final Spec<S, C, ?> spec;
    private final Map<Object, List<C>> writes = new LinkedHashMap<>();
    private final Map<Object, C> abandoned = new LinkedHashMap<>();
    private final Set<C> readSinceLastChange = new HashSet<>();

    WrittenKeys(Spec<S, C, ?> spec) {
        this.spec = spec;
    }

    void addAll(WrittenKeys<S, C> other) {
        other.writes.forEach((key, ofKey) -> writes.put(key, new ArrayList<>(ofKey)));
    }

    void note(C call) {
        if (!spec.writes(call)) {
            readSinceLastChange.add(call);
        } else if (!abandoned.containsKey(spec.key(call))) {
            writes.computeIfAbsent(spec.key(call), key -> new ArrayList<>()).add(call);
            noteChange();
        }
    }

    void noteChange() {
        readSinceLastChange.clear();
    }

    List<C> firstWrites() {
        return writes.values().stream().map(ofKey -> ofKey.get(0)).toList();
    }

    /** @param states those that the key of a write may be in, at the moment when that key's turn comes */
    void readBack(Function<C, List<S>> states, boolean evenIfJustRead, Consumer<C> send) {
        for (List<C> ofKey : List.copyOf(writes.values())) {
            var reads = new LinkedHashSet<C>();
            states.apply(ofKey.get(0)).forEach(state -> reads.addAll(spec.readsAfter(ofKey, state)));
            reads.stream()
                    .filter(read -> evenIfJustRead || !readSinceLastChange.contains(read))
                    .forEach(send);
        }
    }

    void abandon(C write) {
        writes.remove(spec.key(write));
        abandoned.put(spec.key(write), write);
    }

    /** Forgets every key, and gives one write of each under which something may be left. */
    List<C> drain(Predicate<Object> isKnownEmpty) {
        List<C> left = Stream.concat(
                        abandoned.values().stream(),
                        firstWrites().stream().filter(write -> !isKnownEmpty.test(spec.key(write))))
                .toList();
        writes.clear();
        abandoned.clear();
        return left;
    }
}
