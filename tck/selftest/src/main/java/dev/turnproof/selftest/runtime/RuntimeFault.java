package dev.turnproof.selftest.runtime;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.runtime.stage.PortCall;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A runtime or an engine with one defect, and the rules that must catch it.
 *
 * @param source the report that it is reduced from, or empty
 * @param caughtBy for each rule, words that its failure must hold, so that it fails for the right reason
 * @param hangs whether it shows only as something that never happens, which costs a rule its whole timeout
 */
public record RuntimeFault(
        String name, String source, Supplier<? extends Seams> subject, Map<String, String> caughtBy, boolean hangs) {
    static RuntimeFault fault(String name, Supplier<? extends Seams> subject) {
        return new RuntimeFault(name, "", subject, Map.of(), false);
    }

    /** An engine whose defect is in one scope's services. */
    static RuntimeFault layered(String name, Function<ScopedEngine, Layer> layer) {
        return fault(name, () -> new SoundEngine() {
            private final Map<Scope, Layer> layers = new ConcurrentHashMap<>();

            @Override
            public ScopedEngine scope(Scope scope) {
                return layers.computeIfAbsent(scope, unused -> layer.apply(super.scope(scope)));
            }
        });
    }

    /** An engine whose defect is in how it uses its store. */
    static RuntimeFault miswired(String name, PortCall.Interceptor wiring) {
        return fault(name, () -> new SoundEngine() {
            @Override
            @Nullable
            Object store(PortCall call, Supplier<@Nullable Object> proceed) {
                return wiring.around(call, proceed);
            }
        });
    }

    RuntimeFault from(String source) {
        return new RuntimeFault(name, source, subject, caughtBy, hangs);
    }

    RuntimeFault caughtBy(String rule, String words) {
        var rules = new LinkedHashMap<>(caughtBy);
        rules.put(rule, words);
        return new RuntimeFault(name, source, subject, rules, hangs);
    }

    RuntimeFault hanging() {
        return new RuntimeFault(name, source, subject, caughtBy, true);
    }

    public static List<RuntimeFault> all() {
        return Stream.of(
                        HistoryFaults.ALL,
                        ScopeFaults.ALL,
                        RaceFaults.ALL,
                        RestartFaults.ALL,
                        OutcomeFaults.ALL,
                        CancelFaults.ALL,
                        ReplayFaults.ALL,
                        EngineSessionFaults.ALL,
                        EngineTurnFaults.ALL,
                        EngineCommandFaults.ALL,
                        EngineRecoveryFaults.ALL,
                        EngineEventFaults.ALL)
                .flatMap(List::stream)
                .toList();
    }

    /** A new fixture, for one check. */
    public Fixture fixture() {
        return subject.get() instanceof SoundEngine ? new FaultyEngine(this) : new FaultyRuntime(this);
    }

    @Override
    public String toString() {
        return name;
    }
}
