package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Overview;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.store.call.RecordKey;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The store contract, within a subject's declared limits. Make one for each execution, since it remembers cursors. */
public final class StoreSpec implements Spec<KeyState, ScopedCall, StoreReply> {
    private final DeclaredLimits limits;
    private final CatalogOverview catalog = new CatalogOverview(this::mayReject);

    public StoreSpec(DeclaredLimits limits) {
        this.limits = limits;
    }

    @Override
    public RecordKey key(ScopedCall call) {
        return call.key();
    }

    @Override
    public KeyState initial(ScopedCall call) {
        return KeyState.empty(call.call().port());
    }

    @Override
    public Optional<KeyState> step(KeyState state, ScopedCall call, StoreReply reply) {
        return reply.equals(StoreReply.REJECTED) && mayReject(state, call.call())
                ? Optional.of(state)
                : state.after(call.call(), reply);
    }

    /** Outside the limits a write may be refused, and so may a read unless the store has taken a write there. */
    private boolean mayReject(KeyState state, StoreCall call) {
        // An append is refused for the size of what it would make.
        boolean grown = call instanceof SessionCall.Append
                && state.afterUnseen(call) instanceof SessionState after
                && after.stored()
                        .filter(stored -> !limits.admitsRecord(stored.session().json()))
                        .isPresent();
        return (grown || !call.isWithin(limits))
                && (call.writes()
                        || state.expected(call)
                                .equals(KeyState.empty(call.port()).expected(call)));
    }

    @Override
    public KeyState stepUnseen(KeyState state, ScopedCall call) {
        return state.afterUnseen(call.call());
    }

    @Override
    public Mismatch mismatch(KeyState state, ScopedCall call, StoreReply reply) {
        return state.mismatch(call.call(), reply);
    }

    @Override
    public boolean writes(ScopedCall call) {
        return call.call().writes();
    }

    @Override
    public boolean isError(StoreReply reply) {
        return reply instanceof StoreReply.Failed;
    }

    @Override
    public boolean isRefusal(StoreReply reply) {
        return reply instanceof StoreReply.Refused;
    }

    @Override
    public List<ScopedCall> readsAfter(List<ScopedCall> writes, KeyState state) {
        ScopedCall any = writes.get(0);
        return Stream.concat(
                        writes.stream().flatMap(write -> write.call().readsAfter().stream()),
                        state.reads(any.call().sessionId()).stream())
                .distinct()
                .map(read -> new ScopedCall(any.scope(), read))
                .toList();
    }

    @Override
    public boolean isEmpty(KeyState state) {
        return state.isEmpty();
    }

    @Override
    public Duration lag(ScopedCall call) {
        return call.call() instanceof SessionCall.Listing ? limits.listLag() : Duration.ZERO;
    }

    @Override
    public Optional<Overview<KeyState, ScopedCall, StoreReply>> overview(ScopedCall call) {
        return call.call() instanceof SessionCall.Listing ? Optional.of(catalog) : Optional.empty();
    }
}
