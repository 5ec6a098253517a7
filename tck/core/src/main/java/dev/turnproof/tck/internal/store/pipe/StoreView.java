package dev.turnproof.tck.internal.store.pipe;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.api.store.StoreBuilder;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.internal.harness.pipe.View;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Reaches a subject as a {@link Store}. */
public final class StoreView implements View<Store> {
    @Override
    public Store open(Fixture fixture, Storage storage) throws Exception {
        if (fixture instanceof StoreFixture stores) {
            return stores.open(storage);
        }
        throw Undecided.notApplicable("the fixture opens no store");
    }

    @Override
    public void close(Store store) {
        store.close();
    }

    @Override
    public List<String> ports(Store store) {
        return store.ports().stream().map(Port::toString).toList();
    }

    @Override
    public Json serve(Store store, JsonObject request) {
        try {
            return new StoreRequests(store, request).answer();
        } catch (StoreException e) {
            throw new PipeRefusal(StoreErrors.toJson(e));
        } catch (UnsupportedOperationException e) {
            throw PipeRefusal.of("unsupported");
        }
    }

    @Override
    public Store connect(Pipe pipe) {
        Set<String> unsupported = ConcurrentHashMap.newKeySet();
        Function<Scope, ScopedPipe> scoped = scope -> new ScopedPipe(pipe, scope, unsupported);
        Set<String> ports = pipe.hello().ports();
        StoreBuilder store = Store.builder();
        if (ports.contains(Port.SESSIONS.toString())) {
            store.sessions(scoped.andThen(PipeSessions::new));
        }
        if (ports.contains(Port.EVENTS.toString())) {
            store.events(scoped.andThen(PipeEvents::new));
        }
        if (ports.contains(Port.ARTIFACTS.toString())) {
            store.artifacts(scoped.andThen(PipeArtifacts::new));
        }
        return store.build();
    }
}
