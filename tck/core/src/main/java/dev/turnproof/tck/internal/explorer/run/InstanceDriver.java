package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.pipe.View;

/** A driver whose subject runs in instances, here or in child processes. */
public abstract class InstanceDriver<V, C, R> implements Driver<C, R> {
    protected final Trial trial;
    private final Instances<V> instances;

    protected InstanceDriver(Trial trial, View<V> view) {
        this.trial = trial;
        this.instances = Instances.of(trial, view);
    }

    public final Instances<V> instances() {
        return instances;
    }

    protected final V instance(Via via) {
        return instances.get(trial, via);
    }

    @Override
    public final String disrupt(Disruption disruption) {
        return new Disruptions(trial, instances).apply(disruption);
    }

    @Override
    public final void aimAt(Via via) {
        new Disruptions(trial, instances).aimAt(via);
    }
}
