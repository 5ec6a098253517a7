package dev.turnproof.selftest.store;

import dev.turnproof.api.session.CatalogEntry;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Lists from a copy that is renewed only now and then, as a secondary index is. */
class LaggingSessions extends SoundSessions {
    private final Duration lag;
    private List<CatalogEntry> index;
    private long indexedAt;

    LaggingSessions(Duration lag) {
        this.lag = lag;
    }

    @Override
    Stream<CatalogEntry> entries() {
        if (index == null || System.nanoTime() - indexedAt >= lag.toNanos()) {
            indexedAt = System.nanoTime();
            index = super.entries().toList();
        }
        return index.stream();
    }
}
