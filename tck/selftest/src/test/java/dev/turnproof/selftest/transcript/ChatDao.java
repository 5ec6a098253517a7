package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.message.Message;
import java.nio.file.Path;
import java.util.List;

/** A DAO as a team might have it, which knows nothing of the kit's views. */
final class ChatDao {
    private final Shelf files;

    ChatDao(Path directory) {
        this.files = new Shelf.OnDisk(directory);
    }

    List<Message> load(String id) {
        return Json.parse(files.get(id).orElse("[]")).asArray().mapObjects(Message::fromJson);
    }

    void save(String id, List<Message> messages) {
        files.locked(() -> {
            files.put(id, JsonArray.of(messages, Message::toJson).toString());
            return true;
        });
    }

    void delete(String id) {
        save(id, List.of());
    }
}
