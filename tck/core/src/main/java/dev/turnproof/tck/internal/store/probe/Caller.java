package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Key;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.pipe.StoreView;
import java.time.Duration;
import java.util.Set;

/** Sends calls to the subject under the watchdog, with the fixture's hooks. It judges nothing. */
public final class Caller {
    private final Trial trial;
    private final Instances<Store> instances;
    private volatile Duration allowance = Duration.ZERO;

    public Caller(Trial trial) {
        this.trial = trial;
        this.instances = Instances.of(trial, new StoreView());
    }

    public Trial trial() {
        return trial;
    }

    public Instances<Store> instances() {
        return instances;
    }

    public Set<Port> ports() {
        return store(Via.FIRST).ports();
    }

    public void require(Port port) {
        if (!ports().contains(port)) {
            throw Undecided.notApplicable("the subject has no " + port + " port");
        }
    }

    /** Gives every later call more time, for a rule that moves a lot of data. */
    public void allow(Duration extra) {
        allowance = extra;
    }

    public Store store(Via via) {
        return instances.get(trial, via);
    }

    public Reply send(Store store, Scope scope, Call call) {
        if (call.writes()) {
            trial.announce(scope, call.sessionId());
        }
        return trial.watch(call::describe, allowance.plus(call.allowance()), () -> call.send(store, scope));
    }

    public void erase(Key key) {
        key.remove(call -> send(store(Via.FIRST), key.scope(), call));
    }
}
