package dev.turnproof.selftest.checkpoint;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Savers that fail a second instance, or a second call at the same time. */
final class SharingFaults {
    static final List<FaultySaver> ALL = List.of(
            FaultySaver.of(
                    "Each instance loads a thread once",
                    folder -> new FolderSaver(folder) {
                        private final Map<String, List<SavedCheckpoint>> cache = new HashMap<>();

                        @Override
                        List<SavedCheckpoint> load(String key) throws Exception {
                            List<SavedCheckpoint> cached = cache.get(key);
                            if (cached == null || cached.isEmpty()) {
                                cached = super.load(key);
                                cache.put(key, cached);
                            }
                            return cached;
                        }

                        @Override
                        void store(String key, List<SavedCheckpoint> checkpoints) throws Exception {
                            super.store(key, checkpoints);
                            cache.put(key, checkpoints);
                        }
                    },
                    "HIST-630",
                    "B list thread \"name1\" -> \\[a1\\] expected",
                    "REV-601",
                    "expected: \\[a3, a2, a1\\]|expected: \\[a\\d, a\\d\\]"),
            FaultySaver.of(
                    "All puts share one buffer",
                    folder -> new FolderSaver(folder) {
                        private final AtomicReference<JsonObject> buffer = new AtomicReference<>(JsonObject.EMPTY);

                        @Override
                        public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
                            buffer.set(checkpoint.state());
                            Thread.sleep(1);
                            return super.put(
                                    scope, threadId, checkpoint.withState(Objects.requireNonNull(buffer.get())));
                        }
                    },
                    "REV-602",
                    "No order of these calls"),
            FaultySaver.of(
                    "A replace deletes and then inserts",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public void replace(Scope scope, String threadId, String id, SavedCheckpoint checkpoint)
                                throws Exception {
                            if (find(
                                            change(
                                                    scope,
                                                    threadId,
                                                    all -> all.stream()
                                                            .filter(one ->
                                                                    !one.id().equals(id))
                                                            .toList()),
                                            id)
                                    .isPresent()) {
                                Thread.sleep(1);
                            }
                            put(scope, threadId, checkpoint);
                        }
                    },
                    "REV-603",
                    "No order of these calls"),
            FaultySaver.of(
                    "A put reads the thread before it takes the lock",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
                            List<SavedCheckpoint> before = list(scope, threadId);
                            Thread.sleep(1);
                            change(scope, threadId, all -> prepend(checkpoint, before));
                            return new Bookmark(threadId, checkpoint.id());
                        }
                    },
                    "REV-604",
                    "No order of these calls"),
            FaultySaver.of(
                    "A release reads and then deletes",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception {
                            List<SavedCheckpoint> released = list(scope, threadId);
                            Thread.sleep(1);
                            super.release(scope, threadId);
                            return released;
                        }
                    },
                    "REV-605",
                    "No order of these calls"));

    private SharingFaults() {}
}
