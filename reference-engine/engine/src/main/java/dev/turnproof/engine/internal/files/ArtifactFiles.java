package dev.turnproof.engine.internal.files;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.session.Head;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** The artifacts of sessions, filed under their storage keys. */
public final class ArtifactFiles {
    private static final int VERSION = 1;

    private final Store store;
    private final Pace pace;

    public ArtifactFiles(Store store, Pace pace) {
        this.store = store;
        this.pace = pace;
    }

    public ArtifactInfo put(LogRef run, String turnId, String name, String mediaType, byte[] content) {
        return put(
                run,
                new ArtifactInfo(
                        UUID.randomUUID().toString(), name, mediaType, content.length, false, turnId, pace.now()),
                content);
    }

    public ArtifactInfo putArchive(LogRef run, String turnId, List<Json> messages) {
        byte[] content = JsonObject.EMPTY
                .with("version", VERSION)
                .with("messages", JsonArray.of(messages))
                .toBytes();
        String id = UUID.randomUUID().toString();
        return put(
                run,
                new ArtifactInfo(id, "history.json", "application/json", content.length, true, turnId, pace.now()),
                content);
    }

    public List<ArtifactInfo> list(Head head) {
        return pace.retry().get(() -> store.artifacts(head.ref().scope()).list(head.key())).stream()
                .map(ArtifactFiles::info)
                .toList();
    }

    public Optional<StoredArtifact> read(Head head, String artifactId) {
        return LogRef.isMinted(Ids.require("artifact id", artifactId))
                ? pace.retry().get(() -> store.artifacts(head.ref().scope()).read(head.key(), artifactId))
                : Optional.empty();
    }

    public void purge(Scope scope, String key) {
        pace.retry().run(() -> store.artifacts(scope).purge(key));
    }

    public static ArtifactInfo info(Artifact artifact) {
        return decode(artifact, () -> ArtifactInfo.fromJson(artifact.json()));
    }

    public static List<Message> archived(StoredArtifact archive) {
        return decode(
                archive.artifact(),
                () -> JsonObject.parse(archive.content()).array("messages").mapObjects(Message::fromJson));
    }

    private ArtifactInfo put(LogRef run, ArtifactInfo info, byte[] content) {
        Limits.requireSize("artifact", content.length, Limits.ARTIFACT_BYTES);
        var artifact = new Artifact(info.toJson().with("version", VERSION));
        try {
            pace.retry().run(() -> store.artifacts(run.session().scope()).put(run.key(), artifact, content));
        } catch (AlreadyExistsException e) {
            // The id is random, so it was an earlier try that stored it.
        }
        return info;
    }

    private static <T> T decode(Artifact artifact, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (JsonException e) {
            throw new CorruptRecordException("artifact \"" + artifact.id() + "\" is damaged: " + e.getMessage(), e);
        }
    }
}
