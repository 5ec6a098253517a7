package dev.turnproof.bridge.springaialibaba;

import com.alibaba.cloud.ai.graph.RunnableConfig;
import com.alibaba.cloud.ai.graph.checkpoint.BaseCheckpointSaver;
import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.CheckpointContract;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.fixture.Storage;

/** Checks a Spring AI Alibaba checkpoint saver. Implement {@link #saver}. */
public interface GraphSaverContract extends CheckpointContract {
    /** Called for each instance that the kit needs. A saver that is {@link AutoCloseable} is closed. */
    BaseCheckpointSaver saver(Storage storage) throws Exception;

    /** How your application names a thread. If it has tenants, add the tenant here and override {@link #hasTenants}. */
    default RunnableConfig config(Scope tenant, String threadId) {
        return RunnableConfig.builder().threadId(threadId).build();
    }

    @Override
    default CheckpointSaver checkpoints(Storage storage) throws Exception {
        return new GraphSaverBridge(saver(storage), this::config);
    }
}
