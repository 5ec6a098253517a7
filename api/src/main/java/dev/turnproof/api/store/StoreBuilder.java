package dev.turnproof.api.store;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.SessionRepository;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Puts a {@link Store} together from separate ports. */
public final class StoreBuilder {
    private final Map<Port, Function<Scope, ?>> ports = new EnumMap<>(Port.class);
    private final List<AutoCloseable> resources = new ArrayList<>();

    StoreBuilder() {}

    public StoreBuilder sessions(Function<Scope, ? extends SessionRepository> sessions) {
        ports.put(Port.SESSIONS, sessions);
        return this;
    }

    public StoreBuilder events(Function<Scope, ? extends EventLog> events) {
        ports.put(Port.EVENTS, events);
        return this;
    }

    public StoreBuilder artifacts(Function<Scope, ? extends ArtifactRepository> artifacts) {
        ports.put(Port.ARTIFACTS, artifacts);
        return this;
    }

    /** Takes each port that is still missing from the other store, without taking on the duty to close it. */
    public StoreBuilder rest(Store other) {
        for (Port port : other.ports()) {
            ports.putIfAbsent(
                    port,
                    switch (port) {
                        case SESSIONS -> other::sessions;
                        case EVENTS -> other::events;
                        case ARTIFACTS -> other::artifacts;
                    });
        }
        return this;
    }

    /** Closing the store closes this resource too, in the order given. */
    public StoreBuilder closing(AutoCloseable resource) {
        resources.add(resource);
        return this;
    }

    public Store build() {
        return new Mixed(Map.copyOf(ports), List.copyOf(resources));
    }

    private record Mixed(Map<Port, Function<Scope, ?>> factories, List<AutoCloseable> resources) implements Store {
        @Override
        public SessionRepository sessions(Scope scope) {
            return (SessionRepository) bind(Port.SESSIONS, scope);
        }

        @Override
        public EventLog events(Scope scope) {
            return (EventLog) bind(Port.EVENTS, scope);
        }

        @Override
        public ArtifactRepository artifacts(Scope scope) {
            return (ArtifactRepository) bind(Port.ARTIFACTS, scope);
        }

        @Override
        public Set<Port> ports() {
            return factories.keySet();
        }

        private Object bind(Port port, Scope scope) {
            var factory = factories.get(port);
            if (factory == null) {
                throw new UnsupportedOperationException("this store has no " + port + " port");
            }
            return factory.apply(scope);
        }

        @Override
        public void close() {
            StorageException failure = null;
            for (AutoCloseable resource : resources) {
                try {
                    resource.close();
                } catch (Exception e) {
                    if (failure == null) {
                        failure = new StorageException("could not close the store: " + e.getMessage(), e);
                    } else {
                        failure.addSuppressed(e);
                    }
                }
            }
            if (failure != null) {
                throw failure;
            }
        }
    }
}
