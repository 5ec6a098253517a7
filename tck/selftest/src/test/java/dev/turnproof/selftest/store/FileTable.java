package dev.turnproof.selftest.store;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** One file for each key, named by its hash, so that no id reaches a path. It never syncs, since no kill can tell. */
record FileTable<V>(Path directory, SoundStore store, Function<V, Json> encode, Function<Json, V> decode)
        implements Table<V> {
    private static final String SUFFIX = ".json";

    FileTable {
        Io.unchecked(() -> Files.createDirectories(directory));
    }

    @Override
    public Optional<V> get(Key key) {
        return Optional.of(file(key))
                .filter(Files::exists)
                .map(file -> decode.apply(parse(file).get("value")));
    }

    @Override
    public void put(Key key, V value) {
        Json content =
                JsonObject.EMPTY.with("scope", key.scope()).with("id", key.id()).with("value", encode.apply(value));
        Io.unchecked(() -> store.writeFile(file(key), content.toBytes()));
    }

    @Override
    public void remove(Key key) {
        Io.unchecked(() -> Files.deleteIfExists(file(key)));
    }

    @Override
    public List<Key> keys() {
        return Io.unchecked(() -> {
            try (Stream<Path> files = Files.list(directory)) {
                return files.filter(file -> file.toString().endsWith(SUFFIX))
                        .map(FileTable::parse)
                        .map(content -> new Key(content.string("scope"), content.string("id")))
                        .toList();
            }
        });
    }

    private Path file(Key key) {
        byte[] both = (key.scope() + "\n" + key.id()).getBytes(StandardCharsets.UTF_8);
        return directory.resolve(UUID.nameUUIDFromBytes(both) + SUFFIX);
    }

    private static JsonObject parse(Path file) {
        try {
            return JsonObject.parse(Io.unchecked(() -> Files.readAllBytes(file)));
        } catch (JsonException e) {
            throw new CorruptRecordException("a file is damaged", e);
        }
    }
}
