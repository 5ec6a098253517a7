package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.Explorer;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.RecordKey;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.kind.StoreDriver;
import dev.turnproof.tck.internal.store.kind.StoreKind;
import dev.turnproof.tck.internal.store.spec.Holdings;
import dev.turnproof.tck.internal.store.spec.KeyState;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A rule's hold on one scope of the store, through one instance. Every reply is judged by the spec. When the rule ends,
 * all that it wrote is read back once more, and then deleted.
 */
public final class StoreProbe {
    private final Explorer<KeyState, ScopedCall, StoreReply> explorer;
    private final Execution<KeyState, ScopedCall, StoreReply> execution;
    private final Samples samples;
    private final Set<Port> ports;
    private final Scope scope;
    private final Via via;

    public StoreProbe(Trial trial) {
        this(StoreKind.explorer(trial), new StoreDriver(trial).store(Via.FIRST).ports());
        IdleRecords.plant(this);
        trial.afterRule(() -> execution.readBack(Via.FIRST, false));
    }

    private StoreProbe(Explorer<KeyState, ScopedCall, StoreReply> explorer, Set<Port> ports) {
        this(explorer, explorer.begin(), new Samples(), ports, explorer.trial().newScope(), Via.FIRST);
        if (ports.isEmpty()) {
            throw Undecided.notApplicable("the subject has no store port");
        }
    }

    private StoreProbe(
            Explorer<KeyState, ScopedCall, StoreReply> explorer,
            Execution<KeyState, ScopedCall, StoreReply> execution,
            Samples samples,
            Set<Port> ports,
            Scope scope,
            Via via) {
        this.explorer = explorer;
        this.execution = execution;
        this.samples = samples;
        this.ports = ports;
        this.scope = scope;
        this.via = via;
    }

    public Trial trial() {
        return explorer.trial();
    }

    public Explorer<KeyState, ScopedCall, StoreReply> explorer() {
        return explorer;
    }

    public Execution<KeyState, ScopedCall, StoreReply> execution() {
        return execution;
    }

    public DeclaredLimits limits() {
        return trial().claims().limits();
    }

    public Samples samples() {
        return samples;
    }

    /** What a correct store holds by now. */
    public Holdings held() {
        return new Holdings(execution.states());
    }

    public Scope scope() {
        return scope;
    }

    public boolean has(Port port) {
        return ports.contains(port);
    }

    /** Those of these ports that the store has. With none the rule is not applicable. */
    public List<Port> require(Port... anyOf) {
        List<Port> offered = Stream.of(anyOf).filter(this::has).toList();
        if (offered.isEmpty()) {
            throw Undecided.notApplicable("the subject has no "
                    + Stream.of(anyOf).map(Port::toString).collect(Collectors.joining(" or ")) + " port");
        }
        return offered;
    }

    /** An ordinary id, within the declared limits. */
    public String id(String name) {
        return limits().id(name);
    }

    public StoreProbe via(Via via) {
        return new StoreProbe(explorer, execution, samples, ports, scope, via);
    }

    public StoreProbe in(Scope other) {
        return new StoreProbe(explorer, execution, samples, ports, trial().use(other), via);
    }

    public StoreProbe inNewScope() {
        return in(trial().newScope());
    }

    /** Gives each later call of the rule more time, as much data needs. */
    public void allow(Duration extra) {
        execution.allow(extra);
    }

    /** Sends a call whose reply must be the spec's. */
    public StoreReply play(StoreCall call) {
        StoreReply reply = execution.send(via, new ScopedCall(scope, call));
        if (call.writes() && reply.equals(StoreReply.REJECTED)) {
            throw new Declined();
        }
        return reply;
    }

    /** The same, for a rule that spells out the refusal that it expects. */
    public StoreAttempt attempt(StoreCall call) {
        return new StoreAttempt(execution, play(call));
    }

    /** Sends a call that only the rule can judge. */
    public StoreAttempt attemptUnjudged(StoreCall call) {
        return new StoreAttempt(execution, execution.sendUnjudged(via, new ScopedCall(scope, call)));
    }

    public void restart() {
        execution.play(new Move.Disrupt<>(Disruption.RESTART));
    }

    /** Closes the instance that this probe calls. Its next call opens another. */
    public void close() {
        execution.play(new Move.Disrupt<>(Disruption.close(via)));
    }

    /** Kills the process that this probe calls. */
    public void kill() {
        explorer.requireNoHangAfter(Disruption.Kind.KILL);
        execution.play(new Move.Disrupt<>(Disruption.kill(via)));
    }

    /** Reads everything that the rule has written, in any scope. */
    public void checkRecords() {
        execution.readBack(via, true);
    }

    /** The same, and the lists of all of it. */
    public void checkEverything() {
        checkRecords();
        List<RecordKey> keys =
                execution.firstWrites().stream().map(ScopedCall::key).toList();
        keys.stream()
                .filter(key -> key.port() == Port.SESSIONS)
                .map(RecordKey::scope)
                .distinct()
                .forEach(written -> in(written).checkWalk(CatalogQuery.first(Limits.CATALOG_PAGE)));
        keys.stream()
                .filter(key -> key.port() == Port.ARTIFACTS)
                .forEach(key -> in(key.scope()).play(new ArtifactCall.Listing(key.sessionId())));
    }

    /** Lists page after page, to the end. */
    public void checkWalk(CatalogQuery from) {
        CatalogQuery query = from;
        while (play(new SessionCall.Listing(query)) instanceof StoreReply.Page listed
                && listed.page().nextCursor() != null) {
            query = query.withCursor(listed.page().nextCursor());
        }
    }

    /** Runs steps that may lie outside the declared limits, and stops at a write that is refused for that. */
    public void unlessDeclined(Runnable steps) {
        try {
            steps.run();
        } catch (Declined e) {
            // That the refusal changed nothing is seen when the rule's writes are read back.
        }
    }

    /** Runs steps that start from nothing, in a scope and with a history of their own. */
    public void afresh(Consumer<StoreProbe> steps) {
        explorer.explore(own -> {
            own.allow(execution.allowance());
            var fresh = on(own, trial().newScope());
            fresh.unlessDeclined(() -> steps.accept(fresh));
            own.readBack(Via.FIRST, false);
        });
    }

    /** Runs steps in a new scope, and leaves that scope out of later checks if they fail, as another rule will say. */
    public void ifItWorks(Consumer<StoreProbe> steps) {
        StoreProbe part = inNewScope();
        execution.unlessRefuted(() -> unlessDeclined(() -> steps.accept(part)));
    }

    /** In another execution, with samples of its own. */
    StoreProbe on(Execution<KeyState, ScopedCall, StoreReply> other, Scope itsScope) {
        return new StoreProbe(explorer, other, new Samples(), ports, itsScope, Via.FIRST);
    }
}
