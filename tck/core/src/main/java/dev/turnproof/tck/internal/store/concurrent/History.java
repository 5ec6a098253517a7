package dev.turnproof.tck.internal.store.concurrent;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.race.Linearizability;
import dev.turnproof.tck.internal.explorer.race.Operation;
import dev.turnproof.tck.internal.explorer.race.Timelines;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Key;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.model.KeyState;
import dev.turnproof.tck.internal.store.model.Mismatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Overlapping calls by key. A whole list counts as one read of each session in its scope. */
final class History {
    private static final Duration BUDGET = Duration.ofSeconds(20);

    private final Map<Key, List<Operation<Call, Reply>>> byKey = new LinkedHashMap<>();
    private final List<Map.Entry<Scope, Operation<Call, Reply>>> lists = new ArrayList<>();
    private final List<Long> kills = new ArrayList<>();

    synchronized void add(Scope scope, Operation<Call, Reply> operation) {
        if (operation.call() instanceof SessionCall.Listing) {
            lists.add(Map.entry(scope, operation));
        } else {
            callsOn(operation.call().key(scope)).add(operation);
        }
    }

    synchronized void addKill(long moment) {
        kills.add(moment);
    }

    synchronized List<Key> keys() {
        return List.copyOf(byKey.keySet());
    }

    /** The reads that show whatever any write under the key may have done. */
    synchronized Set<Call> reads(Key key) {
        if (key.port() == Port.SESSIONS) {
            // Even if no write was aimed at it, and only a list has shown it.
            return Set.of(new SessionCall.Read(key.sessionId()));
        }
        var reads = new LinkedHashSet<Call>();
        for (Operation<Call, Reply> operation : callsOn(key)) {
            if (operation.call() instanceof ArtifactCall.Put) {
                reads.add(new ArtifactCall.Listing(key.sessionId()));
            }
            reads.addAll(operation.call().readsAfter());
        }
        return reads;
    }

    synchronized long unansweredWrites() {
        return byKey.values().stream()
                .flatMap(List::stream)
                .filter(operation ->
                        operation.reply() == null && operation.call().writes())
                .count();
    }

    /** Drops a key that has been judged and removed from the store. */
    synchronized void forget(Key key) {
        byKey.remove(key);
    }

    /** Breaks the rule unless some order of the calls on each key explains every reply. */
    synchronized void judge() {
        lists.forEach(list -> spread(list.getKey(), list.getValue()));
        lists.clear();
        byKey.forEach((key, calls) -> new Linearizability<>(new KeyBehaviour(key.port()), BUDGET)
                .check(calls)
                .ifPresent(impossible -> {
                    throw violation(impossible);
                }));
    }

    private void spread(Scope scope, Operation<Call, Reply> list) {
        if (!(list.reply() instanceof Reply.Page listed)) {
            callsOn(list.call().key(scope)).add(list);
            return;
        }
        List<CatalogEntry> entries = listed.page().entries();
        entries.forEach(entry -> callsOn(new Key(Port.SESSIONS, scope, entry.id())));
        byKey.forEach((key, calls) -> {
            if (key.port() == Port.SESSIONS && key.scope().equals(scope)) {
                List<CatalogEntry> own = entries.stream()
                        .filter(entry -> entry.id().equals(key.sessionId()))
                        .toList();
                var reply = new Reply.Page(new CatalogPage(own, null));
                calls.add(new Operation<>(list.lane(), list.call(), reply, list.start(), list.end()));
            }
        });
    }

    private Violation violation(Linearizability.Impossible<KeyState, Call, Reply> impossible) {
        Operation<Call, Reply> culprit = impossible.culprit();
        Reply reply = Objects.requireNonNull(culprit.reply());
        Mismatch mismatch = impossible.state().mismatch(culprit.call(), reply);
        String problem = reply instanceof Reply.Failed
                ? "A valid call failed: " + mismatch.detail()
                : "No order of these calls explains the marked answer. The best order expects: " + mismatch.expected()
                        + ".\n" + mismatch.detail();
        return new Violation(Evidence.of(problem)
                .withTimeline(Timelines.upTo(culprit, impossible.history(), kills, Call::describe, Reply::describe)));
    }

    private List<Operation<Call, Reply>> callsOn(Key key) {
        return byKey.computeIfAbsent(key, unused -> new ArrayList<>());
    }
}
