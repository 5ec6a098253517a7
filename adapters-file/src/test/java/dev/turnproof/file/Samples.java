package dev.turnproof.file;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

final class Samples {
    static final Scope SCOPE = new Scope("acme");

    private Samples() {}

    static Session session(String id, String name, String... messages) {
        var summary = new SessionSummary(id, name, "kept", null, false, null, Instant.EPOCH, Instant.EPOCH);
        return Session.of(summary.toJson())
                .withItems(
                        SessionList.MESSAGES,
                        Arrays.stream(messages).map(Json::of).toList());
    }

    static EventBatch batch(long firstSeq, int count, String text, boolean close) {
        return new EventBatch(
                LongStream.range(firstSeq, firstSeq + count)
                        .mapToObj(seq -> new StoredEvent(
                                JsonObject.EMPTY.with("seq", seq).with("text", text)))
                        .toList(),
                close);
    }

    static Artifact artifact(String id) {
        return new Artifact(JsonObject.EMPTY.with("id", id));
    }

    static void copy(Path from, Path to) throws IOException {
        for (Path file : filesUnder(from)) {
            Path copy = to.resolve(from.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
    }

    static List<Path> filesUnder(Path root) throws IOException {
        try (var paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
