package dev.turnproof.selftest.checkpoint;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Savers that mishandle one thread. */
final class ThreadFaults {
    static final List<FaultySaver> ALL = List.of(
            FaultySaver.of(
                    "An unknown id reads the latest checkpoint",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public Optional<SavedCheckpoint> get(Scope scope, String threadId, @Nullable String id)
                                throws Exception {
                            List<SavedCheckpoint> all = list(scope, threadId);
                            return find(all, id).or(() -> find(all, null));
                        }
                    },
                    "HIST-602",
                    "get a2 of thread \"name1\" -> a1 expected: nothing"),
            FaultySaver.of(
                    "Checkpoints are ordered by id",
                    folder -> new FolderSaver(folder) {

                        @Override
                        List<SavedCheckpoint> load(String key) throws Exception {
                            return super.load(key).stream()
                                    .sorted(Comparator.comparing(SavedCheckpoint::id)
                                            .reversed())
                                    .toList();
                        }
                    },
                    "HIST-603",
                    "-> \\[?a\\d+.* expected: \\[?a\\d"),
            FaultySaver.of(
                    "A read by id finds only the latest",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public Optional<SavedCheckpoint> get(Scope scope, String threadId, @Nullable String id)
                                throws Exception {
                            return find(list(scope, threadId).stream().limit(1).toList(), id);
                        }
                    },
                    "HIST-604",
                    "get a1 of thread \"name1\" -> nothing expected: a1"),
            FaultySaver.of(
                    "A put answers with the saver's own key",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
                            return new Bookmark(
                                    key(scope, threadId),
                                    super.put(scope, threadId, checkpoint).checkpointId());
                        }
                    },
                    "HIST-605",
                    "go on in "),
            FaultySaver.of(
                    "A replace keeps the old id",
                    folder -> new FolderSaver(folder) {

                        @Override
                        List<SavedCheckpoint> replaced(
                                List<SavedCheckpoint> all, String id, SavedCheckpoint checkpoint) {
                            return super.replaced(all, id, checkpoint.withId(id));
                        }
                    },
                    "HIST-606",
                    "-> a2 expected: a3"),
            FaultySaver.of(
                    "A replaced checkpoint becomes the latest",
                    folder -> new FolderSaver(folder) {

                        @Override
                        List<SavedCheckpoint> replaced(
                                List<SavedCheckpoint> all, String id, SavedCheckpoint checkpoint) {
                            var rest = new ArrayList<>(super.replaced(all, id, checkpoint));
                            rest.remove(checkpoint);
                            return prepend(checkpoint, rest);
                        }
                    },
                    "HIST-607",
                    "\\[a3, a2\\] expected: \\[a2, a3\\]"),
            FaultySaver.of(
                    "A replace of nothing is dropped",
                    folder -> new FolderSaver(folder) {

                        @Override
                        List<SavedCheckpoint> replaced(
                                List<SavedCheckpoint> all, String id, SavedCheckpoint checkpoint) {
                            return find(all, id).isPresent() ? super.replaced(all, id, checkpoint) : all;
                        }
                    },
                    "HIST-608",
                    "expected: \\[a2"),
            FaultySaver.of(
                    "A release removes nothing",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception {
                            return list(scope, threadId);
                        }
                    },
                    "HIST-609",
                    "-> a\\d expected: nothing"),
            FaultySaver.of(
                    "A release of an empty thread fails",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception {
                            if (get(scope, threadId, null).isEmpty()) {
                                throw new IllegalStateException("no active thread");
                            }
                            return super.release(scope, threadId);
                        }
                    },
                    "HIST-610",
                    "no active thread"),
            FaultySaver.of(
                    "A list ends after 100 checkpoints",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public List<SavedCheckpoint> list(Scope scope, String threadId) throws Exception {
                            return super.list(scope, threadId).stream()
                                    .limit(100)
                                    .toList();
                        }
                    },
                    "HIST-611",
                    "100 in all.*101 in all"),
            FaultySaver.of(
                    "A cache of the latest checkpoint misses a replace",
                    folder -> new FolderSaver(folder) {
                        private final Map<String, SavedCheckpoint> latest = new ConcurrentHashMap<>();

                        @Override
                        public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
                            latest.put(key(scope, threadId), checkpoint);
                            return super.put(scope, threadId, checkpoint);
                        }

                        @Override
                        public Optional<SavedCheckpoint> get(Scope scope, String threadId, @Nullable String id)
                                throws Exception {
                            SavedCheckpoint cached = id == null ? latest.get(key(scope, threadId)) : null;
                            return cached == null ? super.get(scope, threadId, id) : Optional.of(cached);
                        }

                        @Override
                        public List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception {
                            latest.remove(key(scope, threadId));
                            return super.release(scope, threadId);
                        }
                    },
                    "HIST-612",
                    "replace \\w+ by[\\s\\S]*get the latest"),
            FaultySaver.of(
                    "In a long thread a replace keeps the old state",
                    folder -> new FolderSaver(folder) {

                        @Override
                        List<SavedCheckpoint> replaced(
                                List<SavedCheckpoint> all, String id, SavedCheckpoint checkpoint) {
                            return super.replaced(
                                    all,
                                    id,
                                    all.size() > 10
                                            ? checkpoint.withState(all.get(0).state())
                                            : checkpoint);
                        }
                    },
                    "HIST-613",
                    "exactly what was put"),
            FaultySaver.of(
                    "A state is merged into the one before",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
                            JsonObject before = get(scope, threadId, null)
                                    .map(SavedCheckpoint::state)
                                    .orElse(JsonObject.EMPTY);
                            return super.put(scope, threadId, checkpoint.withState(before.withAll(checkpoint.state())));
                        }
                    },
                    "HIST-620",
                    "should not be there"),
            FaultySaver.of(
                    "A thread has one row for each node",
                    folder -> new FolderSaver(folder) {

                        @Override
                        void store(String key, List<SavedCheckpoint> checkpoints) throws Exception {
                            var nodes = new HashSet<String>();
                            super.store(
                                    key,
                                    checkpoints.stream()
                                            .filter(one -> nodes.add(one.nodeId()))
                                            .toList());
                        }
                    },
                    "HIST-621",
                    "expected: \\[a\\d, a\\d"));

    private ThreadFaults() {}
}
