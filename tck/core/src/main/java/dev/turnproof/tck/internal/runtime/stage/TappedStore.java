package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One engine's connection to the subject's store, which a rule can disturb or cut. */
public final class TappedStore implements Store {
    private final Trial trial;
    private final Script script;
    private final Store store;
    private final @Nullable Object oneAtATime;
    private final Set<String> keys = ConcurrentHashMap.newKeySet();
    private volatile PortCall.Interceptor interceptor = (call, proceed) -> proceed.get();
    private volatile boolean cut;
    private volatile @Nullable Undecided undecided;

    /** @param oneAtATime the lock for a store that takes no concurrent calls */
    TappedStore(Trial trial, Script script, Store store, @Nullable Object oneAtATime) {
        this.trial = trial;
        this.script = script;
        this.store = store;
        this.oneAtATime = oneAtATime;
    }

    /** Replaces any earlier interceptor. */
    public void intercept(PortCall.Interceptor interceptor) {
        this.interceptor = interceptor;
    }

    /** Makes the calls that match throw this instead of reaching the store. */
    public void fail(Predicate<PortCall> which, StoreException error) {
        intercept((call, proceed) -> {
            if (which.test(call)) {
                throw error;
            }
            return proceed.get();
        });
    }

    public void heal() {
        intercept((call, proceed) -> proceed.get());
    }

    /** From now on nothing reaches the store, as if the engine's process had died. */
    public void cut() {
        cut = true;
    }

    /** Every session id and storage key that has been written under. */
    public Set<String> keys() {
        return Set.copyOf(keys);
    }

    /** A hook of the fixture that failed inside the engine, which took it for a storage error. */
    Optional<Undecided> undecided() {
        return Optional.ofNullable(undecided);
    }

    @Override
    public SessionRepository sessions(Scope scope) {
        return tapped(Port.SESSIONS, SessionRepository.class, scope, () -> store.sessions(scope));
    }

    @Override
    public EventLog events(Scope scope) {
        return tapped(Port.EVENTS, EventLog.class, scope, () -> store.events(scope));
    }

    @Override
    public ArtifactRepository artifacts(Scope scope) {
        return tapped(Port.ARTIFACTS, ArtifactRepository.class, scope, () -> store.artifacts(scope));
    }

    private <P> P tapped(Port port, Class<P> type, Scope scope, Supplier<P> target) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            var call = new PortCall(
                    port + "." + method.getName(), arguments == null ? List.of() : Arrays.asList(arguments));
            return interceptor.around(call, () -> {
                if (cut) {
                    throw new StorageException("the kit has cut this engine off");
                }
                announce(scope, call);
                if (oneAtATime == null) {
                    return invoke(call, method, target);
                }
                synchronized (oneAtATime) {
                    return invoke(call, method, target);
                }
            });
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private void announce(Scope scope, PortCall call) {
        try {
            call.writtenKey().ifPresent(key -> {
                keys.add(key);
                trial.announce(scope, key);
            });
        } catch (Undecided e) {
            undecided = e;
            throw e;
        }
    }

    /** The engine turns a store's error into a code, so the error itself goes into the rule's history here. */
    private @Nullable Object invoke(PortCall call, Method method, Supplier<?> target) {
        try {
            return method.invoke(target.get(), call.arguments().toArray());
        } catch (InvocationTargetException e) {
            Throwable error = e.getTargetException();
            if (!isOrdinaryRefusal(error)) {
                script.step("store", call.name(), Show.error(error));
            }
            throw error instanceof RuntimeException unchecked
                    ? unchecked
                    : new StorageException(Show.error(error), error);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isOrdinaryRefusal(Throwable error) {
        return error instanceof StoreException refusal
                && !Set.of("storage", "corrupt", "rejected").contains(refusal.code());
    }
}
