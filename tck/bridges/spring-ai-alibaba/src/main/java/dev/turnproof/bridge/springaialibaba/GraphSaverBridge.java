package dev.turnproof.bridge.springaialibaba;

import com.alibaba.cloud.ai.graph.RunnableConfig;
import com.alibaba.cloud.ai.graph.checkpoint.BaseCheckpointSaver;
import com.alibaba.cloud.ai.graph.checkpoint.Checkpoint;
import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.checkpoint.JavaState;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Makes the kit's calls as a compiled graph makes them. */
record GraphSaverBridge(BaseCheckpointSaver saver, BiFunction<Scope, String, RunnableConfig> configs)
        implements CheckpointSaver {
    @Override
    public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
        RunnableConfig config = configs.apply(scope, threadId);
        RunnableConfig next = saver.put(config, write(checkpoint));
        // The application may have put its tenant into the thread id.
        return new Bookmark(
                next.threadId().equals(config.threadId())
                        ? threadId
                        : next.threadId().orElse(BaseCheckpointSaver.THREAD_ID_DEFAULT),
                next.checkPointId().orElse(null));
    }

    @Override
    public void replace(Scope scope, String threadId, String checkpointId, SavedCheckpoint checkpoint)
            throws Exception {
        saver.put(at(scope, threadId, checkpointId), write(checkpoint));
    }

    @Override
    public Optional<SavedCheckpoint> get(Scope scope, String threadId, @Nullable String checkpointId) {
        return saver.get(at(scope, threadId, checkpointId)).map(GraphSaverBridge::read);
    }

    @Override
    public List<SavedCheckpoint> list(Scope scope, String threadId) {
        return saver.list(configs.apply(scope, threadId)).stream()
                .map(GraphSaverBridge::read)
                .toList();
    }

    @Override
    public List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception {
        return saver.release(configs.apply(scope, threadId)).checkpoints().stream()
                .map(GraphSaverBridge::read)
                .toList();
    }

    @Override
    public void close() throws Exception {
        if (saver instanceof AutoCloseable closeable) {
            closeable.close();
        }
    }

    private RunnableConfig at(Scope scope, String threadId, @Nullable String checkpointId) {
        return RunnableConfig.builder(configs.apply(scope, threadId))
                .checkPointId(checkpointId)
                .build();
    }

    private static Checkpoint write(SavedCheckpoint checkpoint) {
        return Checkpoint.builder()
                .id(checkpoint.id())
                .nodeId(checkpoint.nodeId())
                .nextNodeId(checkpoint.nextNodeId())
                .state(JavaState.toMap(checkpoint.state()))
                .build();
    }

    private static SavedCheckpoint read(Checkpoint checkpoint) {
        return new SavedCheckpoint(
                checkpoint.getId(),
                checkpoint.getNodeId(),
                checkpoint.getNextNodeId(),
                JavaState.fromMap(checkpoint.getState()));
    }
}
