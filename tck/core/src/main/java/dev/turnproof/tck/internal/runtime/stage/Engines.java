package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.check.Footing;
import dev.turnproof.tck.internal.harness.check.QuietLog;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.reference.EngineLayer;
import dev.turnproof.tck.internal.runtime.reference.EngineRuntime;
import dev.turnproof.tck.internal.store.pipe.StoreView;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reference engines over the subject's store, for one rule. Ports that the store lacks are kept in memory. */
public final class Engines implements Runtimes {
    /** So long that no lease lapses on a loaded machine, unless a rule skips the time. */
    private static final Duration LEASE = Duration.ofMinutes(10);

    private static final Duration POLL = Duration.ofMillis(20);

    private record Open(Engine engine, TappedStore tap) {}

    private final Trial trial;
    private final Script script;
    private final Instances<Store> stores;
    private final MemoryStore missingPorts = new MemoryStore();
    private final SkippingClock clock = new SkippingClock();
    private final Object oneAtATime = new Object();
    private final Map<Via, Open> open = new ConcurrentHashMap<>();
    private final List<TappedStore> taps = new CopyOnWriteArrayList<>();
    private Consumer<EngineBuilder> options = builder -> {};

    public Engines(Trial trial, Script script) {
        this.trial = trial;
        this.script = script;
        stores = Instances.of(trial, new StoreView());
        QuietLog.during(trial.subject(), Engine.class);
    }

    /** Adds to the options of the engines that open from now on. */
    public void configure(Consumer<EngineBuilder> more) {
        options = options.andThen(more);
    }

    public SkippingClock clock() {
        return clock;
    }

    public Engine engine(Via via) {
        return opened(via).engine();
    }

    public TappedStore tap(Via via) {
        return opened(via).tap();
    }

    private synchronized Open opened(Via via) {
        taps.forEach(tap -> tap.undecided().ifPresent(hookFailure -> {
            throw hookFailure;
        }));
        Open present = open.get(via);
        if (present == null) {
            present = open(via);
            open.put(via, present);
        }
        return present;
    }

    private Open open(Via via) {
        DeclaredLimits limits = trial.claims().limits();
        if (limits.messagesOnly() || !limits.retentions().isEmpty()) {
            throw Undecided.notApplicable(
                    "the reference engine stores items and a retention of its own, which are outside the declared limits");
        }
        // Two engines can share one client of a store that allows no second one.
        Store store = stores.get(trial, via == Via.SECOND && !trial.claims().has(Capability.SHARED) ? Via.FIRST : via);
        requireSomePort(store.ports());
        Store whole = Store.builder().rest(store).rest(missingPorts).build();
        var tap = new TappedStore(trial, script, whole, trial.claims().has(Capability.CONCURRENT) ? null : oneAtATime);
        taps.add(tap);
        Function<Model, EngineBuilder> configured = model -> {
            EngineBuilder builder = EngineRuntime.builder(model, script.watchedTools())
                    .clock(clock)
                    .leaseDuration(LEASE)
                    .pollInterval(POLL);
            options.accept(builder);
            return builder;
        };
        Engine engine = trial.subject().fixture() instanceof EngineLayer layered
                ? layered.openEngine(script.watchedModel(), tap, configured)
                : configured.apply(script.watchedModel()).store(tap).build();
        return new Open(engine, tap);
    }

    private void requireSomePort(Set<Port> ports) {
        if (ports.isEmpty()) {
            throw Undecided.notApplicable("the store offers no port");
        }
        Set<Port> standIns = EnumSet.complementOf(EnumSet.copyOf(ports));
        // A layer on the engine is the subject's own code, whichever ports lie under it.
        boolean layered = trial.subject().fixture() instanceof EngineLayer;
        trial.subject().notes(trial.rule()).standsOn(new Footing(true, layered ? Set.of() : standIns));
        List<String> missing = standIns.stream().map(Port::toString).toList();
        if (!missing.isEmpty()) {
            trial.tried("with " + String.join(" and ", missing) + " kept in memory");
        }
    }

    @Override
    public boolean isTheEngine() {
        return true;
    }

    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public boolean has(Capability capability) {
        return capability == Capability.SHARED
                || capability == Capability.CONCURRENT
                || trial.claims().has(capability);
    }

    @Override
    public AgentRuntime get(Via via) {
        return new EngineRuntime(engine(via));
    }

    /** Ends one engine without letting it write anything more. Its leases stay until they lapse. */
    public void crash(Via via) {
        Open victim = open.remove(via);
        if (victim != null) {
            victim.tap().cut();
            victim.engine().close();
        }
    }

    @Override
    public void restart() {
        close();
        stores.restart(trial);
    }

    /** The process that dies is the store's. The engine has no state but the store, and is cut off in the same moment. */
    @Override
    public void kill() {
        tap(Via.CHILD).cut();
        stores.kill(Via.CHILD);
        close();
        clock.skip(AFTER_A_KILL);
    }

    @Override
    public void close() {
        for (Via via : Via.values()) {
            Optional.ofNullable(open.remove(via))
                    .ifPresent(closing -> closing.engine().close());
        }
    }
}
