package dev.turnproof.api.store;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.SessionRepository;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;

/** Hands out ports that are bound to one scope. Getting a port is cheap and may be done for every call. */
public interface Store extends AutoCloseable {
    SessionRepository sessions(Scope scope);

    EventLog events(Scope scope);

    ArtifactRepository artifacts(Scope scope);

    /** The ports on offer. Asking for another throws {@link UnsupportedOperationException}. */
    default Set<Port> ports() {
        return EnumSet.allOf(Port.class);
    }

    @Override
    default void close() {}

    /** A store that offers only sessions. */
    static Store ofSessions(Function<Scope, ? extends SessionRepository> sessions) {
        return builder().sessions(sessions).build();
    }

    /** Mixes ports, as in {@code builder().sessions(database::sessions).rest(files).build()}. */
    static StoreBuilder builder() {
        return new StoreBuilder();
    }
}
