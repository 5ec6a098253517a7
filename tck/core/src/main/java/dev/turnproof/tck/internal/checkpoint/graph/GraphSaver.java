package dev.turnproof.tck.internal.checkpoint.graph;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the kit's calls as a compiled graph makes them. LangGraph4j and Spring AI Alibaba have the same interface over
 * unrelated types, so a bridge only names those.
 *
 * @param <K> the framework's {@code RunnableConfig}
 * @param <P> its {@code Checkpoint}
 * @param saver closed with this, if it can be
 */
public record GraphSaver<K, P>(
        Object saver,
        Configs<K> configs,
        Function<K, Bookmark> place,
        Function<SavedCheckpoint, P> write,
        Function<P, SavedCheckpoint> read,
        Put<K, P> put,
        Function<K, Optional<P>> get,
        Function<K, Collection<P>> list,
        Release<K, P> release)
        implements CheckpointSaver {
    public interface Configs<K> {
        K at(Scope tenant, String threadId, @Nullable String checkpointId);
    }

    public interface Put<K, P> {
        K apply(K config, P checkpoint) throws Exception;
    }

    public interface Release<K, P> {
        Collection<P> apply(K config) throws Exception;
    }

    @Override
    public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
        K config = configs.at(scope, threadId, null);
        Bookmark next = place.apply(put.apply(config, write.apply(checkpoint)));
        // The application may have put its tenant into the thread id.
        return next.threadId().equals(place.apply(config).threadId())
                ? new Bookmark(threadId, next.checkpointId())
                : next;
    }

    @Override
    public void replace(Scope scope, String threadId, String checkpointId, SavedCheckpoint checkpoint)
            throws Exception {
        put.apply(configs.at(scope, threadId, checkpointId), write.apply(checkpoint));
    }

    @Override
    public Optional<SavedCheckpoint> get(Scope scope, String threadId, @Nullable String checkpointId) {
        return get.apply(configs.at(scope, threadId, checkpointId)).map(read);
    }

    @Override
    public List<SavedCheckpoint> list(Scope scope, String threadId) {
        return list.apply(configs.at(scope, threadId, null)).stream().map(read).toList();
    }

    @Override
    public List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception {
        return release.apply(configs.at(scope, threadId, null)).stream()
                .map(read)
                .toList();
    }

    @Override
    public void close() throws Exception {
        if (saver instanceof AutoCloseable closeable) {
            closeable.close();
        }
    }
}
