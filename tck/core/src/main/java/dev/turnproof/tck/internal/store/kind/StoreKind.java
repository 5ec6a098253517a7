package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.Explorer;
import dev.turnproof.tck.internal.explorer.SubjectKind;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.spec.Bindings;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.spec.KeyState;
import dev.turnproof.tck.internal.store.spec.StoreSpec;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/** A store's three ports, as the explorer needs to know them. */
public final class StoreKind implements SubjectKind<KeyState, ScopedCall, StoreReply> {
    private final DeclaredLimits limits;
    private final Supplier<Driver<ScopedCall, StoreReply>> drivers;

    public StoreKind(Trial trial, Supplier<Driver<ScopedCall, StoreReply>> drivers) {
        this.limits = trial.claims().limits();
        this.drivers = drivers;
    }

    /** On the subject's own instances. */
    public static Explorer<KeyState, ScopedCall, StoreReply> explorer(Trial trial) {
        return new Explorer<>(trial, new StoreKind(trial, () -> new StoreDriver(trial)));
    }

    @Override
    public StoreSpec spec() {
        return new StoreSpec(limits);
    }

    @Override
    public Driver<ScopedCall, StoreReply> driver() {
        return drivers.get();
    }

    @Override
    public Wording<ScopedCall, StoreReply> wording() {
        return new StoreWording();
    }

    @Override
    public Bindings<ScopedCall, StoreReply> bindings() {
        return new StoreBindings();
    }

    @Override
    public ScopedCall renamed(ScopedCall call, BinaryOperator<String> exchange) {
        return call.renamed(exchange);
    }

    @Override
    public boolean mustBeFresh(String role) {
        return role.equals(SCOPE);
    }

    @Override
    public JsonObject encode(ScopedCall planned) {
        return ScopedCallJson.write(planned);
    }

    @Override
    public ScopedCall decode(JsonObject saved) {
        return ScopedCallJson.read(saved);
    }

    @Override
    public void makePlain(Experiments<ScopedCall> experiments) {
        new PlainCalls(experiments).makePlain();
    }

    @Override
    public List<Family> families(Shrunk<ScopedCall, StoreReply> shrunk) {
        return new BrokenPromises(shrunk).likeliestFirst();
    }
}
