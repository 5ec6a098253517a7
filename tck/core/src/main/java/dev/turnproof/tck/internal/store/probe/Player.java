package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Key;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.model.KeyState;
import dev.turnproof.tck.internal.store.model.Mismatch;
import dev.turnproof.tck.internal.store.model.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Plays one sequence of calls, has the model judge each reply, and remembers the moves. */
final class Player {
    private final Caller caller;
    private final Model model = new Model();
    private final List<Move> moves = Collections.synchronizedList(new ArrayList<>());
    /** For each key that a write was aimed at, the reads that show what that write did or left undone. */
    private final Map<Key, Set<Call>> written = new LinkedHashMap<>();

    private final Set<List<Object>> readSinceLastChange = new HashSet<>();
    private final Set<Key> forgotten = new HashSet<>();
    private boolean trusted = true;

    Player(Caller caller) {
        this.caller = caller;
    }

    Caller caller() {
        return caller;
    }

    Model model() {
        return model;
    }

    List<Move> moves() {
        return List.copyOf(moves);
    }

    /** Sends the call, and breaks the rule unless the reply is right. */
    Reply play(Via via, Scope scope, Call call) {
        Reply reply = attempt(via, scope, call);
        if (reply.equals(Reply.REJECTED) && mayReject(scope, call)) {
            return reply;
        }
        Optional<Mismatch> mismatch = model.accept(scope, call, reply);
        if (call instanceof SessionCall.Listing) {
            var lag = new Rounds(0, Integer.MAX_VALUE, trial().claims().limits().listLag());
            for (boolean inTime = lag.next(); mismatch.isPresent() && inTime; ) {
                LockSupport.parkNanos(2_000_000);
                inTime = lag.next();
                moves.remove(moves.size() - 1);
                reply = attempt(via, scope, call);
                mismatch = model.accept(scope, call, reply);
            }
        }
        if (mismatch.isPresent()) {
            throw failure(mismatch.get());
        }
        return reply;
    }

    /** Sends the call and leaves the reply to the rule. */
    Reply attempt(Via via, Scope scope, Call call) {
        trial().historyFrom(() -> Story.of(moves(), null));
        if (call.writes() && !forgotten.contains(call.key(scope))) {
            written.computeIfAbsent(call.key(scope), key -> new LinkedHashSet<>())
                    .addAll(call.readsAfter());
            readSinceLastChange.clear();
        } else if (!call.writes()) {
            readSinceLastChange.add(List.of(scope, call));
        }
        long revision = call.port() == Port.SESSIONS
                ? model.session(scope, call.sessionId()).revision()
                : 0;
        boolean follows = call instanceof SessionCall.Listing listing && model.knowsCursor(scope, listing.query());
        Reply reply = caller.send(caller.store(via), scope, call);
        moves.add(new Move.Sent(via, scope, call, reply, revision, follows));
        if (call.writes() && reply.equals(Reply.REJECTED) && !isWithinLimits(scope, call)) {
            throw new Declined();
        }
        return reply;
    }

    private boolean isWithinLimits(Scope scope, Call call) {
        var limits = trial().claims().limits();
        // An append is refused for the size of what it would make.
        boolean grown = call instanceof SessionCall.Append
                && model.session(scope, call.sessionId()).afterUnseen(call).stored().stream()
                        .anyMatch(
                                stored -> !limits.admitsRecord(stored.session().json()));
        return call.isWithin(limits) && !grown;
    }

    /** A read of an id outside the limits may be refused, unless the store has taken a write under it. */
    private boolean mayReject(Scope scope, Call read) {
        Reply ofNothing = KeyState.empty(read.port()).expected(read);
        return !isWithinLimits(scope, read)
                && (read instanceof SessionCall.Listing listing
                        ? model.catalog(scope).stream()
                                .noneMatch(entry -> listing.query().matches(entry.summary()))
                        : model.state(read.key(scope)).expected(read).equals(ofNothing));
    }

    /** Breaks the rule at the last call. */
    Violation failure(Mismatch mismatch) {
        trusted = false;
        List<Move> history = moves();
        var violation = new Violation(Evidence.of(mismatch.detail()).withSteps(Story.of(history, mismatch.expected())));
        Failures.of(trial()).remember(violation.evidence(), history);
        return violation;
    }

    void restart() {
        record(new Move.Restart());
        caller.instances().restart(trial());
    }

    void close(Via via) {
        record(new Move.Close(via));
        caller.instances().close(trial(), via);
    }

    void kill(Via via) {
        caller.instances().kill(via);
        record(new Move.Kill(via));
    }

    void record(Move move) {
        moves.add(move);
        readSinceLastChange.clear();
    }

    /** Stops judging a key, whose state the contract leaves open. */
    void forget(Key key) {
        written.remove(key);
        forgotten.add(key);
    }

    Set<Key> writtenKeys() {
        return written.keySet();
    }

    /** Reads all that any write was aimed at. */
    void readBack(Via via, boolean evenIfJustRead) {
        for (var held : List.copyOf(written.entrySet())) {
            Key key = held.getKey();
            var reads = new LinkedHashSet<>(held.getValue());
            reads.addAll(model.state(key).reads(key.sessionId()));
            for (Call read : reads) {
                if (evenIfJustRead || !readSinceLastChange.contains(List.of(key.scope(), read))) {
                    play(via, key.scope(), read);
                }
            }
        }
    }

    /** Deletes what was written, with as few calls as the model allows while the store has agreed with it. */
    void cleanUp() {
        for (Key key : written.keySet()) {
            Optional<Call> removal = model.state(key).removal(key.sessionId());
            boolean removed = trusted
                    && removal.map(call -> caller.send(caller.store(Via.FIRST), key.scope(), call)
                                    .equals(Reply.DONE))
                            .orElse(true);
            if (!removed) {
                caller.erase(key);
            }
        }
        written.clear();
    }

    private Trial trial() {
        return caller.trial();
    }
}
