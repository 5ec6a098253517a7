package dev.turnproof.bridge.springaialibaba;

import com.alibaba.cloud.ai.graph.checkpoint.BaseCheckpointSaver;
import com.alibaba.cloud.ai.graph.checkpoint.savers.MemorySaver;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;

/** The stock saver in memory passes. */
class MemorySaverTest implements GraphSaverContract {
    @Override
    public BaseCheckpointSaver saver(Storage storage) {
        return new MemorySaver();
    }

    @Override
    public Claims claims() {
        return Claims.inMemory();
    }
}
