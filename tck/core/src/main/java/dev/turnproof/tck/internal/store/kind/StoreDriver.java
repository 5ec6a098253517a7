package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.api.store.Store;
import dev.turnproof.tck.internal.explorer.run.InstanceDriver;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.pipe.StoreView;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Carries calls to the instances of a store, in this process or over the pipe. */
public class StoreDriver extends InstanceDriver<Store, ScopedCall, StoreReply> {

    public StoreDriver(Trial trial) {
        super(trial, new StoreView());
    }

    public Store store(Via via) {
        return instance(via);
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
    public void cleanUp(List<ScopedCall> writes, Function<ScopedCall, StoreReply> send) {
        writes.forEach(write -> write.key().remove(call -> send.apply(new ScopedCall(write.scope(), call))));
    }
}
