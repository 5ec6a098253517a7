package dev.turnproof.selftest.checkpoint;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A correct saver with a file for each thread. A fault overrides one of its methods. */
class FolderSaver implements CheckpointSaver {
    /** While this file exists, the saver acts as if its database were down. */
    static final String DOWN = "down";

    /** A file lock belongs to a whole process, so the threads of one take turns first. */
    private static final Object PROCESS = new Object();

    final Path folder;

    FolderSaver(Path folder) {
        this.folder = folder;
    }

    String key(Scope scope, String threadId) {
        return scope.id().length() + ":" + scope.id() + threadId;
    }

    Path file(String key) {
        return folder.resolve(UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)) + ".json");
    }

    <T> T locked(Callable<T> work) throws Exception {
        synchronized (PROCESS) {
            try (FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                return work.call();
            }
        }
    }

    void connect() throws IOException {
        if (Files.exists(folder.resolve(DOWN))) {
            throw new IOException("connection refused");
        }
    }

    List<SavedCheckpoint> load(String key) throws Exception {
        connect();
        return Files.exists(file(key))
                ? Json.parse(Files.readAllBytes(file(key))).asArray().mapObjects(SavedCheckpoint::fromJson)
                : List.of();
    }

    void store(String key, List<SavedCheckpoint> checkpoints) throws Exception {
        connect();
        if (checkpoints.isEmpty()) {
            Files.deleteIfExists(file(key));
        } else {
            Path next = Files.write(
                    folder.resolve("next"),
                    JsonArray.of(checkpoints, this::encode).toBytes());
            Files.move(next, file(key), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    JsonObject encode(SavedCheckpoint checkpoint) {
        return checkpoint.toJson();
    }

    static List<SavedCheckpoint> prepend(SavedCheckpoint newest, List<SavedCheckpoint> rest) {
        return Stream.concat(Stream.of(newest), rest.stream()).toList();
    }

    /** Returns what the thread held before. */
    List<SavedCheckpoint> change(Scope scope, String threadId, UnaryOperator<List<SavedCheckpoint>> change)
            throws Exception {
        return locked(() -> {
            List<SavedCheckpoint> before = load(key(scope, threadId));
            store(key(scope, threadId), change.apply(before));
            return before;
        });
    }

    @Override
    public Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception {
        change(scope, threadId, all -> prepend(checkpoint, all));
        return new Bookmark(threadId, checkpoint.id());
    }

    @Override
    public void replace(Scope scope, String threadId, String id, SavedCheckpoint checkpoint) throws Exception {
        change(scope, threadId, all -> replaced(all, id, checkpoint));
    }

    List<SavedCheckpoint> replaced(List<SavedCheckpoint> all, String id, SavedCheckpoint checkpoint) {
        var changed = new ArrayList<>(all);
        changed.set(all.indexOf(find(all, id).orElseThrow()), checkpoint);
        return changed;
    }

    Optional<SavedCheckpoint> find(List<SavedCheckpoint> all, @Nullable String id) {
        return all.stream().filter(one -> id == null || one.id().equals(id)).findFirst();
    }

    @Override
    public Optional<SavedCheckpoint> get(Scope scope, String threadId, @Nullable String id) throws Exception {
        return find(list(scope, threadId), id);
    }

    @Override
    public List<SavedCheckpoint> list(Scope scope, String threadId) throws Exception {
        return locked(() -> load(key(scope, threadId)));
    }

    @Override
    public List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception {
        return change(scope, threadId, all -> List.of());
    }
}
