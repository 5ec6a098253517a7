package dev.turnproof.bridge.langgraph4j;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.CheckpointContract;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.checkpoint.JavaState;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.checkpoint.graph.GraphSaver;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.checkpoint.BaseCheckpointSaver;
import org.bsc.langgraph4j.checkpoint.Checkpoint;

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
        BaseCheckpointSaver saver = saver(storage);
        return new GraphSaver<RunnableConfig, Checkpoint>(
                saver,
                (tenant, threadId, id) -> RunnableConfig.builder(config(tenant, threadId))
                        .checkPointId(id)
                        .build(),
                at -> new Bookmark(
                        at.threadId().orElse(BaseCheckpointSaver.THREAD_ID_DEFAULT),
                        at.checkPointId().orElse(null)),
                saved -> Checkpoint.builder()
                        .id(saved.id())
                        .nodeId(saved.nodeId())
                        .nextNodeId(saved.nextNodeId())
                        .state(JavaState.toMap(saved.state()))
                        .build(),
                own -> new SavedCheckpoint(
                        own.getId(), own.getNodeId(), own.getNextNodeId(), JavaState.fromMap(own.getState())),
                saver::put,
                saver::get,
                saver::list,
                at -> saver.release(at).checkpoints());
    }
}
