package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Naming;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.Optional;

/**
 * What generated sequences are made of.
 *
 * @param instances those that calls go through
 * @param disruption strikes now and then between two calls
 */
public record SequenceShape(
        List<Port> ports,
        int scopes,
        int sessions,
        Naming naming,
        List<Via> instances,
        Optional<Disruption> disruption) {
    public static SequenceShape of(Port... ports) {
        return new SequenceShape(List.of(ports), 1, 2, Naming.ORDINARY, List.of(Via.FIRST), Optional.empty());
    }

    public static SequenceShape ofAllPorts() {
        return of(Port.values());
    }

    public SequenceShape in(int scopes, int sessions) {
        return new SequenceShape(ports, scopes, sessions, naming, instances, disruption);
    }

    public SequenceShape through(Via... instances) {
        return new SequenceShape(ports, scopes, sessions, naming, List.of(instances), disruption);
    }

    public SequenceShape withNearIds() {
        return new SequenceShape(ports, scopes, sessions, Naming.NEAR, instances, disruption);
    }

    public SequenceShape with(Disruption between) {
        return new SequenceShape(ports, scopes, sessions, naming, instances, Optional.of(between));
    }
}
