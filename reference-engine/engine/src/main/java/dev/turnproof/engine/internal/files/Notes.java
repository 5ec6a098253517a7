package dev.turnproof.engine.internal.files;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.internal.config.Digests;
import dev.turnproof.file.internal.disk.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The model's memory in one scope: named notes, one file each. */
public final class Notes {
    private static final int VERSION = 1;
    private static final String SUFFIX = ".json";

    private final Path stateRoot;
    private final Path folder;

    public Notes(Path stateRoot, Scope scope) {
        this.stateRoot = stateRoot;
        this.folder = stateRoot.resolve(StateFolder.NOTES.path(Digests.hex(scope.id())));
    }

    public void save(String name, String text) throws IOException {
        StateFolder.NOTES.writeDurably(
                stateRoot,
                file(name),
                JsonObject.EMPTY.with("version", VERSION).with("name", name).with("text", text));
    }

    public Optional<String> read(String name) throws IOException {
        return note(file(name)).map(note -> note.string("text"));
    }

    public List<String> names() throws IOException {
        var names = new ArrayList<String>();
        for (Path file : StateFolder.list(folder)) {
            if (file.toString().endsWith(SUFFIX)) {
                note(file).ifPresent(note -> names.add(note.string("name")));
            }
        }
        Collections.sort(names);
        return names;
    }

    public boolean forget(String name) throws IOException {
        boolean found = Files.deleteIfExists(file(name));
        if (found) {
            Directories.sync(folder);
        }
        return found;
    }

    private Path file(String name) {
        return folder.resolve(Digests.hex(name) + SUFFIX);
    }

    private static Optional<JsonObject> note(Path file) throws IOException {
        try {
            return Optional.of(JsonObject.parse(Files.readAllBytes(file)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }
}
