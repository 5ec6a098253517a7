package dev.turnproof.selftest.runtime;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.runtime.stage.PortCall;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runtimes and engines with one defect each. */
public final class RuntimeFaults {
    /** The timeout for a fault that shows only as something that never happens. */
    static final Duration BRIEF = Duration.ofSeconds(2);

    private static final Map<String, Supplier<? extends Seams>> SUBJECTS = new ConcurrentHashMap<>();

    private RuntimeFaults() {}

    public static List<Fault> all() {
        return Stream.of(
                        HistoryFaults.ALL,
                        ReasoningFaults.ALL,
                        ScopeFaults.ALL,
                        RaceFaults.ALL,
                        RestartFaults.ALL,
                        OutcomeFaults.ALL,
                        CancelFaults.ALL,
                        ReplayFaults.ALL,
                        ConversationFaults.ALL,
                        EngineSessionFaults.ALL,
                        EngineTurnFaults.ALL,
                        EngineCommandFaults.ALL,
                        EngineRecoveryFaults.ALL,
                        EngineEventFaults.ALL,
                        EngineSubscriberFaults.ALL,
                        EngineScopeFaults.ALL,
                        EngineCompactionFaults.ALL,
                        EngineFileFaults.ALL)
                .flatMap(List::stream)
                .toList();
    }

    /** For a child JVM, which is told only the defect's sentence. */
    static Seams subjectWith(String defect) {
        var unused = all();
        return Objects.requireNonNull(SUBJECTS.get(defect), defect).get();
    }

    static Fault fault(String defect, Supplier<? extends Seams> subject) {
        SUBJECTS.put(defect, subject);
        return Fault.of(
                defect,
                () -> subject.get() instanceof SoundEngine ? new FaultyEngine(subject) : new FaultyRuntime(defect));
    }

    /** An engine whose defect is in one scope's services. */
    static Fault layered(String name, Function<ScopedEngine, Layer> layer) {
        return fault(name, () -> new SoundEngine() {
            private final Map<Scope, Layer> layers = new ConcurrentHashMap<>();

            @Override
            public ScopedEngine scope(Scope scope) {
                return layers.computeIfAbsent(scope, unused -> layer.apply(super.scope(scope)));
            }
        });
    }

    /** An engine whose defect is in how it uses its store. */
    static Fault miswired(String name, PortCall.Interceptor wiring) {
        return fault(name, () -> new SoundEngine() {
            @Override
            @Nullable
            Object store(PortCall call, Supplier<@Nullable Object> proceed) {
                return wiring.around(call, proceed);
            }
        });
    }
}
