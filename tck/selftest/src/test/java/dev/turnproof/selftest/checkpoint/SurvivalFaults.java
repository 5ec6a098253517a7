package dev.turnproof.selftest.checkpoint;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Savers that lose checkpoints to a restart, a kill or an outage. */
final class SurvivalFaults {
    static final List<FaultySaver> ALL = List.of(
            FaultySaver.of(
                    "Nothing is written to the disk",
                    folder -> new Buffering(folder, false),
                    "DUR-601",
                    "closed and opened again"),
            FaultySaver.of(
                            "Writes wait until the saver is closed",
                            folder -> new Buffering(folder, true),
                            "DUR-602",
                            "the process is killed")
                    .alone(),
            FaultySaver.of(
                    "The file is emptied before it is written",
                    folder -> new FolderSaver(folder) {

                        @Override
                        void store(String key, List<SavedCheckpoint> checkpoints) throws Exception {
                            connect();
                            Files.write(file(key), new byte[0]);
                            Thread.sleep(20);
                            super.store(key, checkpoints);
                        }
                    },
                    "DUR-603",
                    "killed"),
            FaultySaver.of(
                    "An error reads as an empty thread",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public List<SavedCheckpoint> list(Scope scope, String threadId) throws Exception {
                            try {
                                return super.list(scope, threadId);
                            } catch (IOException e) {
                                return List.of();
                            }
                        }
                    },
                    "DUR-604",
                    "backend is killed[\\s\\S]*(nothing|\\[\\])"),
            FaultySaver.of(
                    "A failed write is acknowledged",
                    folder -> new FolderSaver(folder) {

                        @Override
                        public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
                            try {
                                return super.put(scope, threadId, checkpoint);
                            } catch (IOException e) {
                                return new Bookmark(threadId, checkpoint.id());
                            }
                        }

                        @Override
                        public void replace(Scope scope, String threadId, String id, SavedCheckpoint checkpoint)
                                throws Exception {
                            try {
                                super.replace(scope, threadId, id, checkpoint);
                            } catch (IOException e) {
                                // The defect: the caller is not told.
                            }
                        }
                    },
                    "DUR-605",
                    "list thread.*(<- impossible|expected: )"));

    private SurvivalFaults() {}

    private static final class Buffering extends FolderSaver {
        private final Map<String, List<SavedCheckpoint>> buffer = new HashMap<>();
        private final boolean flushes;

        Buffering(Path folder, boolean flushes) {
            super(folder);
            this.flushes = flushes;
        }

        @Override
        List<SavedCheckpoint> load(String key) throws Exception {
            return buffer.containsKey(key) ? buffer.get(key) : super.load(key);
        }

        @Override
        void store(String key, List<SavedCheckpoint> checkpoints) throws Exception {
            buffer.put(key, checkpoints);
        }

        @Override
        public void close() throws Exception {
            if (flushes) {
                for (var thread : buffer.entrySet()) {
                    super.store(thread.getKey(), thread.getValue());
                }
            }
        }
    }
}
