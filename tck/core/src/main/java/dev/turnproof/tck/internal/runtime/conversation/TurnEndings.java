package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.rule.Family;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Matches a list of endings, stored or in the events, to a session's turns. */
final class TurnEndings {
    /** How one turn may appear in a list of endings. */
    private record Slot(Set<Outcome> allowed, boolean required) {}

    private TurnEndings() {}

    static void check(Family family, String area, SessionRecord session, int since, List<Outcome> endings) {
        List<TurnRecord> turns = session.liveAt(since);
        List<Slot> slots = turns.stream().flatMap(turn -> slotsOf(turn, since)).toList();
        boolean isLine = turns.stream()
                .allMatch(turn -> turn.neverBegan()
                        || (!turn.isUncertain() && turn.rivals.stream().allMatch(TurnRecord::neverBegan)));
        boolean hasRefusals = turns.stream().anyMatch(TurnRecord::neverBegan);
        if ((isLine && !hasRefusals) ? fitInOrder(slots, endings) : fitInAnyOrder(slots, endings)) {
            return;
        }
        List<String> told = turns.stream()
                .map(turn -> turn.ending == null
                        ? "not ended"
                        : turn.neverBegan() ? "refused" : turn.ending.outcome().toString())
                .toList();
        long successes = slots.stream()
                .filter(slot -> slot.allowed().contains(Outcome.COMPLETED))
                .count();
        MismatchKind kind = Collections.frequency(endings, Outcome.COMPLETED) > successes
                ? MismatchKind.FALSE_SUCCESS
                : endings.size() < slots.stream().filter(Slot::required).count()
                        ? MismatchKind.MISSING
                        : MismatchKind.ALTERED;
        throw new Breach(
                family,
                session.turns.isEmpty() ? MismatchKind.FOREIGN : kind,
                family == Family.REPLAY ? RecordJudge.EVENTS : RecordJudge.OUTCOMES,
                "for its callers the session's turns are " + told + ", but " + area + " say " + endings);
    }

    private static Stream<Slot> slotsOf(TurnRecord turn, int since) {
        Set<Outcome> possible = turn.possibleOutcomes();
        Fact.Told ending = turn.ending;
        if (ending == null || turn.isUncertain() || turn.doomed) {
            return Collections.nCopies(turn.isUncertain() ? turn.sends : 1, new Slot(possible, false)).stream();
        }
        if (ending.mayBeRefusal() || turn.neverBegan()) {
            possible.remove(Outcome.COMPLETED);
        } else {
            possible = EnumSet.of(ending.outcome());
        }
        // Where an answer is refused, the kit does not learn whether the turn was ended or merely dropped.
        boolean isCertain = !ending.mayBeRefusal() || (!turn.exchanges.isEmpty() && turn.rivals.isEmpty());
        return Stream.of(new Slot(possible, isCertain && !turn.neverBegan() && turn.endedAt < since));
    }

    private static boolean fitInOrder(List<Slot> slots, List<Outcome> endings) {
        Set<Integer> taken = Set.of(0);
        for (Slot slot : slots) {
            Set<Integer> next = new HashSet<>(slot.required() ? Set.of() : taken);
            taken.stream()
                    .filter(count -> count < endings.size() && slot.allowed().contains(endings.get(count)))
                    .forEach(count -> next.add(count + 1));
            taken = next;
        }
        return taken.contains(endings.size());
    }

    /** By Hall's theorem: no set of outcomes has more endings than slots that take them, or fewer than slots that need them. */
    private static boolean fitInAnyOrder(List<Slot> slots, List<Outcome> endings) {
        List<Outcome> all = List.of(Outcome.values());
        return IntStream.range(1, 1 << all.size()).allMatch(bits -> {
            Predicate<Outcome> inSet = outcome -> ((bits >> all.indexOf(outcome)) & 1) == 1;
            long count = endings.stream().filter(inSet).count();
            return count
                            <= slots.stream()
                                    .filter(slot -> slot.allowed().stream().anyMatch(inSet))
                                    .count()
                    && count
                            >= slots.stream()
                                    .filter(slot -> slot.required()
                                            && slot.allowed().stream().allMatch(inSet))
                                    .count();
        });
    }
}
