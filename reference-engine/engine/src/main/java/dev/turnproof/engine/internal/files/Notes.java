package dev.turnproof.engine.internal.files;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.internal.config.Digests;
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

    private final Path folder;

    public Notes(Path stateRoot, Scope scope) {
        this.folder = stateRoot.resolve("memory").resolve(Digests.hex(scope.id()));
    }

    public void save(String name, String text) throws IOException {
        AtomicFiles.write(
                file(name),
                JsonObject.EMPTY.with("version", VERSION).with("name", name).with("text", text),
                true);
    }

    public Optional<String> read(String name) throws IOException {
        return note(file(name)).map(note -> note.string("text"));
    }

    public List<String> names() throws IOException {
        var names = new ArrayList<String>();
        for (Path file : AtomicFiles.list(folder)) {
            if (file.toString().endsWith(SUFFIX)) {
                note(file).ifPresent(note -> names.add(note.string("name")));
            }
        }
        Collections.sort(names);
        return names;
    }

    public boolean forget(String name) throws IOException {
        return Files.deleteIfExists(file(name));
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
