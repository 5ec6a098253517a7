package dev.turnproof.engine;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.BiConsumer;

/** A store that shows each port call, such as {@code events.append}, to a hook first. The hook may block or throw. */
final class Tap {
    private Tap() {}

    static Store on(Store real, BiConsumer<String, Object[]> hook) {
        return Store.builder()
                .sessions(scope -> tap(SessionRepository.class, "sessions.", real.sessions(scope), hook))
                .events(scope -> tap(EventLog.class, "events.", real.events(scope), hook))
                .artifacts(scope -> tap(ArtifactRepository.class, "artifacts.", real.artifacts(scope), hook))
                .build();
    }

    private static <P> P tap(Class<P> port, String prefix, P real, BiConsumer<String, Object[]> hook) {
        return port.cast(Proxy.newProxyInstance(
                port.getClassLoader(), new Class<?>[] {port}, (proxy, method, arguments) -> {
                    hook.accept(prefix + method.getName(), arguments);
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
