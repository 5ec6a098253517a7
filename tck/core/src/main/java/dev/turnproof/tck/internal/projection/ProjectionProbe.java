package dev.turnproof.tck.internal.projection;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.projection.ProjectionFixture;
import dev.turnproof.tck.projection.Request;
import dev.turnproof.tck.projection.ViewField;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the cases of a projection rule, each on a new client. */
public final class ProjectionProbe {
    private static final int LARGEST = 12;
    private static final int LOSSY_READS = 3;

    private final Trial trial;
    private final ProjectionFixture fixture;
    private boolean refusingCommands;

    public ProjectionProbe(Trial trial) {
        this.trial = trial;
        if (!(trial.subject().fixture() instanceof ProjectionFixture given)) {
            throw Undecided.notApplicable("the subject is no reducer");
        }
        fixture = given;
        if (fixture.shows().isEmpty()) {
            throw Undecided.notApplicable("the client shows nothing");
        }
    }

    /** Ends the rule as not applicable unless the client shows one of these. */
    ProjectionProbe showing(ViewField... fields) {
        if (Stream.of(fields).noneMatch(fixture.shows()::contains)) {
            throw Undecided.notApplicable("the client does not show "
                    + String.join(" or ", Stream.of(fields).map(ViewField::key).toList()));
        }
        return this;
    }

    ProjectionProbe declaringRequests() {
        if (!trial.watch(() -> "open", fixture::open).declaresRequests()) {
            throw Undecided.notApplicable("the client declares no requests");
        }
        return this;
    }

    ProjectionProbe refusingCommands() {
        refusingCommands = true;
        return this;
    }

    void checkExamples() {
        List<Case> cases = Examples.of(trial.rule().id());
        if (cases.isEmpty()) {
            throw Undecided.inconclusive("The kit has no case for this rule.");
        }
        cases.forEach(this::check);
        trial.tried(Show.count(cases.size(), "case"));
    }

    /** Small stories come first, so the first failure is a short one. */
    void checkAnyDelivery() {
        int rounds = rounds();
        for (int round = 0; round < rounds; round++) {
            Generated generated = Generated.of(trial.random(), 1 + round * LARGEST / rounds);
            Optional<Evidence> failure = failureOf(generated);
            if (failure.isPresent()) {
                trial.shrinkWith(evidence -> shrink(generated, evidence));
                throw new Violation(failure.get());
            }
        }
        trial.tried(Show.count(rounds, "generated case"));
    }

    /** Sends the turn, and then only what the client asks for. The first reads lose events, but never their last. */
    void checkRecovery() {
        int rounds = rounds();
        for (int round = 0; round < rounds; round++) {
            recover(Generated.story(trial.random(), 1 + round * LARGEST / rounds));
        }
        trial.tried(Show.count(rounds, "generated case"));
    }

    private void recover(RunScript story) {
        List<RunScript.Entry> entries = story.entries();
        var observer = new Observer(trial, fixture, "generated losses");
        var delivery = new Delivery(story);
        var reads = new ArrayDeque<Request.Read>();
        List<Integer> positions =
                IntStream.rangeClosed(1, entries.size()).boxed().toList();
        for (int read = 0; ; read++) {
            for (int i = 0; i < positions.size(); i++) {
                if (read >= LOSSY_READS
                        || i == positions.size() - 1
                        || trial.random().nextInt(4) > 0) {
                    queue(
                            reads,
                            observer.deliver(delivery.send(positions.get(i)).last()));
                }
            }
            if (reads.isEmpty()) {
                break;
            }
            if (read > 20 * entries.size()) {
                throw observer.broken("The client never stops asking to read.");
            }
            positions = story.positionsOf(reads.remove());
        }
        JsonObject whole = entries.get(entries.size() - 1).view();
        observer.expectOneOf(List.of(whole));
    }

    private static void queue(ArrayDeque<Request.Read> reads, List<Request> requests) {
        for (Request request : requests) {
            if (request instanceof Request.Read read && !reads.contains(read)) {
                reads.add(read);
            }
        }
    }

    private int rounds() {
        return trial.effort().pick(60, 300, 5_000);
    }

    private void check(Case example) {
        var observer = new Observer(trial, fixture, example.name());
        for (Arrival arrival : example.arrivals()) {
            List<Request> requests = observer.deliver(arrival);
            Request needed = arrival.needs();
            if (needed != null && requests.stream().noneMatch(request -> request.covers(needed))) {
                throw observer.broken("At the last step the client did not ask to " + needed + ".");
            }
            if (refusingCommands && requests.stream().anyMatch(Request.Command.class::isInstance)) {
                throw observer.broken("At the last step an event caused a command.");
            }
        }
    }

    private Optional<Evidence> failureOf(Generated generated) {
        try {
            check(generated.toCase("generated"));
            return Optional.empty();
        } catch (Violation violation) {
            return Optional.of(violation.evidence());
        }
    }

    private Evidence shrink(Generated failing, Evidence first) {
        Generated smallest = failing;
        Evidence evidence = first;
        for (int count : new int[] {16, 4, 2, 1, 1}) {
            for (int from = smallest.positions().size() - 1; from >= 0; from--) {
                Generated fewer = smallest.without(from, count);
                Optional<Evidence> failure = failureOf(fewer);
                if (failure.isPresent()) {
                    smallest = fewer;
                    evidence = failure.get();
                }
            }
        }
        return evidence;
    }
}
