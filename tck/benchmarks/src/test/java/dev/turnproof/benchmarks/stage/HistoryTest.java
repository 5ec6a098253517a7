package dev.turnproof.benchmarks.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.benchmarks.timing.Operation;
import dev.turnproof.engine.Engine;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final Store store = new MemoryStore();

    @Test
    void appendingStaysNearItsSize() throws Exception {
        Operation appending = StoredHistory.in(store).appending(10);

        for (int i = 0; i < 30; i++) {
            appending.prepare();
            assertThat(((History) appending.run()).read()).hasSizeBetween(12, 20);
        }
    }

    @Test
    void readingRefusesAHistoryThatIsShort() throws Exception {
        History history = StoredHistory.in(store).grown(4);

        assertThat(history.reading(4).run()).isEqualTo(history.read());
        assertThatThrownBy(() -> history.reading(6)).hasMessageContaining("does not hold the expected history");
    }

    @Test
    void anEngineStartsWithAsManyMessagesAsAskedFor() {
        try (Engine engine = InstantModel.engine(store).build()) {
            assertThat(EngineHistory.start(engine, store, 1_000).read())
                    .hasSize(1_000)
                    .allMatch(text -> text.length() == 500);
        }
    }
}
