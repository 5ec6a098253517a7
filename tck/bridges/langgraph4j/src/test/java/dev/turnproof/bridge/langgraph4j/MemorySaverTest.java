package dev.turnproof.bridge.langgraph4j;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.junit.GateDefaults;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.checkpoint.BaseCheckpointSaver;
import org.bsc.langgraph4j.checkpoint.MemorySaver;

/** The stock saver passes, also for an application that puts its tenants into the thread ids. */
@GateDefaults("require=scope")
class MemorySaverTest implements CheckpointSaverContract {
    @Override
    public BaseCheckpointSaver saver(Storage storage) {
        return new MemorySaver();
    }

    @Override
    public Claims claims() {
        return Claims.inMemory();
    }

    @Override
    public boolean hasTenants() {
        return true;
    }

    @Override
    public RunnableConfig config(Scope tenant, String threadId) {
        return RunnableConfig.builder()
                .threadId(tenant.id().length() + ":" + tenant.id() + threadId)
                .build();
    }
}
