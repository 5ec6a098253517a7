package dev.turnproof.engine.internal.files;

import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.internal.config.Digests;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.file.internal.disk.Directories;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One file for each ended turn, with its public events but the deltas. Without a state root there are none. */
public final class Traces {
    private static final System.Logger LOG = System.getLogger(Traces.class.getName());
    private static final int VERSION = 1;

    private final @Nullable Path stateRoot;

    public Traces(@Nullable Path stateRoot) {
        this.stateRoot = stateRoot;
    }

    public boolean areKept() {
        return stateRoot != null;
    }

    /** Returns the file's path under the state root. The log stays the truth, so a failure here only loses the link. */
    public @Nullable String write(Head head, TurnFold fold) {
        if (stateRoot == null) {
            return null;
        }
        Turn turn = fold.record(null);
        String path = pathOf(head, turn.id());
        JsonObject trace = JsonObject.EMPTY
                .with("version", VERSION)
                .with("sessionId", head.ref().id())
                .with("turn", turn.toJson())
                .with("text", fold.view().text())
                .with("events", JsonArray.of(fold.trace(), RunEvent::toJson));
        try {
            StateFolder.TRACES.write(stateRoot, stateRoot.resolve(path), trace);
            return path;
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Could not write the trace of turn " + turn.id(), e);
            return null;
        }
    }

    public static String pathOf(Head head, String turnId) {
        return folder(head.ref().scope(), head.key()) + "/" + Digests.hex(turnId) + ".json";
    }

    public @Nullable Path fileOf(Turn turn) {
        return stateRoot == null || turn.trace() == null ? null : stateRoot.resolve(turn.trace());
    }

    public void purge(Scope scope, String key) {
        if (stateRoot == null) {
            return;
        }
        Path folder = stateRoot.resolve(folder(scope, key));
        try {
            for (Path file : StateFolder.list(folder)) {
                Files.deleteIfExists(file);
            }
            if (Files.deleteIfExists(folder)) {
                Directories.syncParent(folder);
            }
        } catch (DirectoryNotEmptyException e) {
            // A stale writer has just added a file, and will purge again when it finds its key retired.
        } catch (IOException e) {
            throw new StorageException("could not remove the traces in " + folder, e);
        }
    }

    private static String folder(Scope scope, String key) {
        return StateFolder.TRACES.path(Digests.hex(scope.id()) + "/" + Digests.hex(key));
    }
}
