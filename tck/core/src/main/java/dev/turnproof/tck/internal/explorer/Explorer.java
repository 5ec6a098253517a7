package dev.turnproof.tck.internal.explorer;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.FreshNames;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.CaseText;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.run.Refutation;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.harness.check.Investigator;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.time.Duration;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One rule's hold on the explorer. It starts executions, cleans up after them, and turns the first refuted one into a
 * shrunk case with a diagnosis.
 */
public final class Explorer<S, C, R> implements Investigator {
    private static final int MOST_KNOWN_FAILURES = 2;
    private static final int MOST_REPLAYS_OF_A_RACE = 200;

    private final Trial trial;
    private final SubjectKind<S, C, R> kind;
    private final KnownDefects known;
    private final Investigation<C, R> investigation;
    private final Deque<Execution<S, C, R>> open = new ConcurrentLinkedDeque<>();
    private @Nullable Failure<C, R> described;
    private @Nullable Evidence alreadyKnown;
    private int knownFailures;
    private Duration allowance = Duration.ZERO;

    public Explorer(Trial trial, SubjectKind<S, C, R> kind) {
        this.trial = trial;
        this.kind = kind;
        this.known = KnownDefects.of(trial);
        this.investigation = new Investigation<>(trial, kind, known, this::play);
        trial.investigateWith(this);
        trial.shrinkWith(evidence -> described == null ? evidence : investigate(described));
        trial.historyFrom(() -> Optional.ofNullable(open.peek())
                .map(last -> new CaseText<>(kind.wording()).steps(last.history()))
                .orElse(List.of()));
        trial.afterRule(() -> {
            if (alreadyKnown != null) {
                throw new Violation(alreadyKnown);
            }
        });
        trial.cleanUp(this::cleanUp);
    }

    public Trial trial() {
        return trial;
    }

    /** An execution that lasts as long as the rule. */
    public Execution<S, C, R> begin() {
        return follow(new Execution<>(trial, kind));
    }

    /** Takes charge of an execution that was forked or built by hand. */
    public Execution<S, C, R> follow(Execution<S, C, R> execution) {
        open.push(execution);
        return execution;
    }

    public void end(Execution<S, C, R> execution) {
        execution.cleanUp();
        open.remove(execution);
    }

    /** Ends the rule with an earlier rule's finding if this disruption has led to a hang. */
    public void requireNoHangAfter(Disruption.Kind disruption) {
        known.hangAfter(disruption).ifPresent(hang -> {
            throw new Violation(hang);
        });
    }

    /**
     * Plays one of a rule's many cases from nothing. If it meets a defect that an earlier rule has found, the rule goes
     * on to its other cases, and ends with that defect only if they show no other.
     */
    public void explore(Consumer<Execution<S, C, R>> moves) {
        Execution<S, C, R> execution = begin();
        try {
            moves.accept(execution);
            end(execution);
        } catch (Refutation refuted) {
            if (known.isEmpty() || knownFailures++ >= MOST_KNOWN_FAILURES) {
                throw refuted;
            }
            allowance = execution.allowance();
            end(execution);
            Evidence evidence = investigation.of(refuted.failure());
            boolean isNew = !known.has(evidence);
            known.add(evidence);
            if (isNew) {
                throw new Violation(evidence);
            }
            alreadyKnown = evidence;
        }
    }

    @Override
    public Optional<Evidence> describe(AssertionError error) {
        if (!(error instanceof Refutation refuted)) {
            return Optional.empty();
        }
        Failure<C, R> failure = refuted.failure();
        described = failure;
        return Optional.of(new CaseText<>(kind.wording()).of(failure));
    }

    @Override
    public Optional<Evidence> describeHang(String problem) {
        return open.stream()
                .flatMap(execution -> execution.hang().stream())
                .findFirst()
                .map(hang -> {
                    Evidence evidence =
                            investigation.evidence(Shrunk.asItIs(hang)).withProblem(problem);
                    known.addHang(hang, evidence);
                    Evidence result =
                            known.lingering().map(evidence::withDiagnosis).orElse(evidence);
                    known.linger(
                            hang.plan().stream()
                                            .anyMatch(move -> move.disruption().isPresent())
                                    ? evidence
                                    : Evidence.of(""));
                    return result;
                });
    }

    private Evidence investigate(Failure<C, R> failure) {
        open.forEach(execution -> allowance = Collections.max(List.of(allowance, execution.allowance())));
        // In a store that leaks across scopes, the rule's own records would stand in for the steps left out.
        cleanUp();
        Evidence evidence = investigation.of(failure);
        known.add(evidence);
        return evidence;
    }

    /** Plays a plan again, under names that nobody has used. */
    private Optional<Failure<C, R>> play(List<Move<C>> plan) {
        var fresh = new FreshNames(
                number -> trial.subject().uniqueName(), trial.claims().limits()::id);
        Execution<S, C, R> execution = begin();
        execution.allow(allowance);
        try {
            for (Move<C> move : plan) {
                execution.play(move.map(
                        call -> kind.renamed(call, (role, name) -> kind.mustBeFresh(role) ? fresh.apply(name) : name),
                        UnaryOperator.identity()));
            }
            return Optional.empty();
        } catch (Refutation refuted) {
            return Optional.of(refuted.failure());
        } finally {
            Subject.quietly(() -> end(execution));
        }
    }

    @Override
    public void replay(JsonObject savedCase) {
        List<Move<C>> plan = SavedCase.read(savedCase, kind);
        allowance = Duration.ofMinutes(1);
        boolean timed =
                plan.stream().anyMatch(move -> move instanceof Move.Overlap<C> overlap && !overlap.isRepeatable());
        var rounds = new Rounds(1, timed ? MOST_REPLAYS_OF_A_RACE : 1, Duration.ofSeconds(3));
        while (rounds.next()) {
            Optional<Failure<C, R>> failure = play(plan);
            if (failure.isPresent()) {
                throw new Violation(investigation.of(failure.get()));
            }
        }
        trial.tried("the saved case, " + Show.count(rounds.count(), "time"));
    }

    private void cleanUp() {
        for (Execution<S, C, R> next = open.poll(); next != null; next = open.poll()) {
            Subject.quietly(next::cleanUp);
        }
    }
}
