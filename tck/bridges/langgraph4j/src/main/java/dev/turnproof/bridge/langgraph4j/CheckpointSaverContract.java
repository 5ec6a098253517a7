package dev.turnproof.bridge.langgraph4j;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.CheckpointContract;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.fixture.Storage;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.checkpoint.BaseCheckpointSaver;

/** Checks a LangGraph4j checkpoint saver. Implement {@link #saver}. */
public interface CheckpointSaverContract extends CheckpointContract {
    /** Called for each instance that the kit needs. A saver that is {@link AutoCloseable} is closed. */
    BaseCheckpointSaver saver(Storage storage) throws Exception;

    /** How your application names a thread. If it has tenants, add the tenant here and override {@link #hasTenants}. */
    default RunnableConfig config(Scope tenant, String threadId) {
        return RunnableConfig.builder().threadId(threadId).build();
    }

    @Override
    default CheckpointSaver checkpoints(Storage storage) throws Exception {
        return new CheckpointSaverBridge(saver(storage), this::config);
    }
}
