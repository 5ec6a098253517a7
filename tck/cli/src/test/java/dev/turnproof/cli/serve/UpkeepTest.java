package dev.turnproof.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.demo.Demo;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class UpkeepTest {

    private final Scope scope = new Scope("acme");
    private final MemoryStore store = new MemoryStore();

    @Test
    @Timeout(60)
    void outlastsFailingStorageAndThenPurgesOnlyOldOneOffs() throws InterruptedException {
        try (Engine earlier = Demo.builder()
                .store(store)
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofHours(-25)))
                .build()) {
            earlier.scope(scope).sessions().createOneOff(NewSession.named("old one-off"));
            earlier.scope(scope).sessions().create("old");
        }
        var failuresLeft = new AtomicInteger();
        Store failing = Store.builder()
                .sessions(any -> {
                    if (failuresLeft.getAndDecrement() > 0) {
                        throw new StorageException("no space left on device");
                    }
                    return store.sessions(scope);
                })
                .rest(store)
                .build();
        var stop = new CountDownLatch(1);
        try (Engine engine = Demo.builder().store(failing).build()) {
            engine.scope(scope).sessions().createOneOff(NewSession.named("new one-off"));
            failuresLeft.set(6);
            var upkeep = new Thread(() -> new Upkeep(engine, Set.of(scope)).runUntil(stop));
            upkeep.start();
            while (names().size() > 2 && upkeep.isAlive()) {
                Thread.sleep(20);
            }
            stop.countDown();
            upkeep.join();
        }

        assertThat(names()).containsExactlyInAnyOrder("old", "new one-off");
    }

    private List<String> names() {
        return store.sessions(scope).list(CatalogQuery.first(10)).entries().stream()
                .map(entry -> entry.summary().name())
                .toList();
    }
}
