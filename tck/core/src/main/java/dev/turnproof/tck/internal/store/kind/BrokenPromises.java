package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.run.Operation;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.rule.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The promises that a store's wrong reply may break, apart from scope and durability. */
record BrokenPromises(Shrunk<ScopedCall, StoreReply> shrunk) {
    List<Family> likeliestFirst() {
        var families = new ArrayList<>(
                switch (call().port()) {
                    case ARTIFACTS -> List.of(Family.ARTIFACTS);
                    case EVENTS -> ofEvents();
                    default -> ofSessions();
                });
        boolean spoilsContent =
                shrunk.has(Need.Sort.VALUE) && !mishandlesAStaleWrite() && kind() != MismatchKind.WRONG_REVISION;
        if (spoilsContent && !(call() instanceof SessionCall.Listing)) {
            families.add(Family.HISTORY);
        }
        return families;
    }

    private List<Family> ofSessions() {
        if (mishandlesAStaleWrite()) {
            return List.of(Family.REVISION);
        }
        boolean timed = failure().dependsOnTiming();
        if (call() instanceof SessionCall.Listing) {
            return timed && kind() == MismatchKind.MISSING
                    ? List.of(Family.CATALOG, Family.REVISION)
                    : List.of(Family.CATALOG);
        }
        boolean oddId = shrunk.needs().stream().anyMatch(need -> need.sort() == Need.Sort.NAMES);
        if (!timed
                && misjudgesAWrite()
                && StoreReply.NOT_FOUND.equals(failure().culprit().reply())) {
            return List.of(Family.HISTORY, Family.REVISION);
        }
        if (kind() == MismatchKind.WRONG_REVISION || (misjudgesAWrite() && !oddId)) {
            return List.of(Family.REVISION);
        }
        return timed ? List.of(Family.REVISION, Family.HISTORY) : List.of(Family.HISTORY);
    }

    private List<Family> ofEvents() {
        boolean aboutTheEnd = failure().mismatch().expected().equals(StoreReply.RUN_CLOSED.describe())
                || StoreReply.RUN_CLOSED.equals(failure().culprit().reply())
                || shrunk.needs().stream().anyMatch(need -> need.key().equals(PlainCalls.CLOSING));
        if (aboutTheEnd) {
            return takesANumberTwice() || (mishandlesAStaleWrite() && call().writes())
                    ? List.of(Family.REVISION, Family.TERMINAL)
                    : List.of(Family.TERMINAL);
        }
        if (mishandlesAStaleWrite()) {
            return List.of(Family.REVISION);
        }
        var families = new ArrayList<Family>();
        boolean closed = operations()
                .anyMatch(made -> (made.call().call() instanceof EventCall.Append append
                                && append.batch().close())
                        || (made.reply() instanceof StoreReply.Events read
                                && read.page().closed()));
        if (closed) {
            families.add(Family.TERMINAL);
        }
        families.add(Family.REPLAY);
        if (hasRivalWrites() && (call().writes() || kind() == MismatchKind.MISSING)) {
            families.add(Family.REVISION);
        }
        return families;
    }

    private boolean hasRivalWrites() {
        return failure().plan().stream()
                .anyMatch(move -> move instanceof Move.Overlap<ScopedCall> overlap
                        && overlap.lanes().stream()
                                        .filter(lane -> lane.calls().stream()
                                                .anyMatch(made -> made.call().writes()))
                                        .count()
                                > 1);
    }

    private boolean misjudgesAWrite() {
        return call().writes()
                && (kind() == MismatchKind.WRONGLY_ACCEPTED || kind() == MismatchKind.WRONGLY_REFUSED)
                && !StoreReply.REJECTED.equals(failure().culprit().reply());
    }

    /** Whether a conflict was due and not given, or was given and left a trace. */
    private boolean mishandlesAStaleWrite() {
        Stream<String> given = operations()
                .filter(made -> shrunk.needs().contains(Need.REFUSAL)
                        && !made.equals(failure().culprit()))
                .map(made -> made.reply() instanceof StoreReply.Refused refused ? refused.code() : "");
        Stream<String> due = Stream.of(failure().mismatch().expected()).filter(expected -> call().writes());
        return Stream.concat(given, due).anyMatch(reply -> reply.matches("(revision|sequence)_conflict.*"));
    }

    /** Whether two rivals both won a number, in which case it is chance that one of them closed the log. */
    private boolean takesANumberTwice() {
        List<List<?>> won = operations()
                .filter(made -> failure().dependsOnTiming() && StoreReply.DONE.equals(made.reply()))
                .<List<?>>flatMap(made -> made.call().call() instanceof EventCall.Append append
                        ? Stream.of(List.of(
                                made.call().key(),
                                append.runId(),
                                append.batch().firstSeq()))
                        : Stream.empty())
                .toList();
        return kind() == MismatchKind.WRONGLY_ACCEPTED && Set.copyOf(won).size() < won.size();
    }

    private Stream<Operation<ScopedCall, StoreReply>> operations() {
        return failure().history().stream().flatMap(played -> played.operations().stream());
    }

    private Failure<ScopedCall, StoreReply> failure() {
        return shrunk.failure();
    }

    private StoreCall call() {
        return failure().culprit().call().call();
    }

    private MismatchKind kind() {
        return failure().mismatch().kind();
    }
}
