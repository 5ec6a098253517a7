package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the fewest moves that still fail, by leaving some out and playing the rest against the store. */
final class Shortener {
    private final Caller caller;
    private final Rounds budget;
    private List<Move> moves;
    private Evidence evidence;

    private Shortener(Caller caller, Duration budget, List<Move> moves, Evidence evidence) {
        this.caller = caller;
        this.budget = new Rounds(0, Integer.MAX_VALUE, budget);
        this.moves = moves;
        this.evidence = evidence;
    }

    static Evidence shorten(Caller caller, Evidence evidence) {
        Failures failures = Failures.of(caller.trial());
        Optional<List<Move>> moves = failures.behind(evidence).filter(Replay::canRepeat);
        if (moves.isEmpty()) {
            return evidence;
        }
        long start = System.nanoTime();
        try {
            return new Shortener(caller, failures.budget(), moves.get(), evidence).search();
        } finally {
            failures.spend(Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private Evidence search() {
        if (moves.get(moves.size() - 1) instanceof Move.Sent last) {
            // The likeliest cuts first, since each try costs time.
            keepOnly(sent -> sent.call().key(sent.scope()).equals(last.call().key(last.scope())));
            keepOnly(sent -> sent.call().port() == last.call().port());
            keepOnly(sent -> sent.call().writes() || sent.equals(last));
        }
        for (int run = moves.size() / 2; run >= 1; run = run == 1 ? 0 : (run + 1) / 2) {
            for (int end = moves.size() - 1; end > 0 && budget.next(); end -= run) {
                var fewer = new ArrayList<>(moves);
                fewer.subList(Math.max(0, end - run), end).clear();
                tryOut(fewer);
            }
        }
        return evidence;
    }

    private void keepOnly(Predicate<Move.Sent> wanted) {
        List<Move> fewer = moves.stream()
                .filter(move -> !(move instanceof Move.Sent sent) || wanted.test(sent))
                .toList();
        if (fewer.size() < moves.size() && budget.next()) {
            tryOut(fewer);
        }
    }

    private void tryOut(List<Move> fewer) {
        new Replay(caller)
                .failsAgain(fewer)
                .filter(shorter -> expectsRefusal(shorter) == expectsRefusal(evidence))
                .ifPresent(shorter -> {
                    moves = fewer;
                    evidence = shorter;
                });
    }

    /** Leaving steps out can turn a valid call into one that is due a refusal, and so into another story. */
    private static boolean expectsRefusal(Evidence failure) {
        String expected = failure.steps().get(failure.steps().size() - 1).expected();
        return expected != null && expected.matches("[a-z]+_[a-z]+( .*)?");
    }
}
