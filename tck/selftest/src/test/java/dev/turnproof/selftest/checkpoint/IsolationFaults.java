package dev.turnproof.selftest.checkpoint;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Savers that mix threads or tenants. */
final class IsolationFaults {
    static final List<FaultySaver> ALL = List.of(
            FaultySaver.of(
                    "All threads of a tenant are one",
                    keyed((scope, threadId) -> scope.id()),
                    "SCOPE-601",
                    "list thread \"name2\" -> \\[a1\\]"),
            FaultySaver.of(
                    "A read by id looks in every thread",
                    folder -> new FolderSaver(folder) {
                        private final Map<String, SavedCheckpoint> byId = new ConcurrentHashMap<>();

                        @Override
                        public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
                            byId.put(checkpoint.id(), checkpoint);
                            return super.put(scope, threadId, checkpoint);
                        }

                        @Override
                        public Optional<SavedCheckpoint> get(Scope scope, String threadId, @Nullable String id)
                                throws Exception {
                            return id != null && byId.containsKey(id)
                                    ? Optional.of(byId.get(id))
                                    : super.get(scope, threadId, id);
                        }
                    },
                    "SCOPE-602",
                    "get a1 of thread \"name2\" -> a1"),
            FaultySaver.of(
                    "Thread ids ignore letter case",
                    keyed((scope, threadId) -> scope.id() + "\n" + threadId.toLowerCase(Locale.ROOT)),
                    "SCOPE-603",
                    "ACME\" -> \\[a1\\]"),
            FaultySaver.of(
                    "A released thread is kept under its id and a version",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception {
                            List<SavedCheckpoint> released = super.release(scope, threadId);
                            change(scope, threadId + "-v1", all -> released);
                            return released;
                        }
                    },
                    "SCOPE-604",
                    "-v1\" -> \\[a1\\]"),
            FaultySaver.of(
                    "The key has no tenant",
                    keyed((scope, threadId) -> threadId),
                    "SCOPE-605",
                    "tenant2\" list thread \"name1\" -> \\[a1\\]"),
            FaultySaver.of(
                    "The tenant and the thread id are joined by a colon",
                    keyed((scope, threadId) -> scope.id() + ":" + threadId),
                    "SCOPE-606",
                    "\"x:name\\d\" -> \\[a1\\]"));

    private IsolationFaults() {}

    private static Function<Path, CheckpointSaver> keyed(BiFunction<Scope, String, String> key) {
        return folder -> new FolderSaver(folder) {
            @Override
            String key(Scope scope, String threadId) {
                return key.apply(scope, threadId);
            }
        };
    }
}
