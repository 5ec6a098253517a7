package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.api.store.Store;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.run.Disruptions;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.pipe.StoreView;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Carries calls to the instances of a store, in this process or over the pipe. */
public class StoreDriver implements Driver<ScopedCall, StoreReply> {
    private final Trial trial;
    private final Instances<Store> instances;

    public StoreDriver(Trial trial) {
        this.trial = trial;
        this.instances = Instances.of(trial, new StoreView());
    }

    public Instances<Store> instances() {
        return instances;
    }

    public Store store(Via via) {
        return instances.get(trial, via);
    }

    @Override
    public Function<ScopedCall, StoreReply> connect(Via via) {
        Store store = store(via);
        return call -> call.call().send(store, call.scope());
    }

    @Override
    public void prepare(ScopedCall call) {
        trial.use(call.scope());
        if (call.call().writes()) {
            trial.announce(call.scope(), call.call().sessionId());
        }
    }

    @Override
    public Duration allowance(ScopedCall call) {
        return call.call().allowance();
    }

    @Override
    public String disrupt(Disruption disruption) {
        return new Disruptions(trial, instances).apply(disruption);
    }

    @Override
    public void aimAt(Via via) {
        new Disruptions(trial, instances).aimAt(via);
    }

    @Override
    public void cleanUp(List<ScopedCall> writes, Function<ScopedCall, StoreReply> send) {
        writes.forEach(write -> write.key().remove(call -> send.apply(new ScopedCall(write.scope(), call))));
    }
}
