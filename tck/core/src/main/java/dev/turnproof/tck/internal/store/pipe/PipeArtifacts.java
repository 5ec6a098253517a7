package dev.turnproof.tck.internal.store.pipe;

import static dev.turnproof.tck.internal.store.pipe.ScopedPipe.about;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

record PipeArtifacts(ScopedPipe pipe) implements ArtifactRepository {
    @Override
    public void put(String sessionId, Artifact artifact, byte[] content) {
        pipe.run(
                "artifact.put", artifact.id(), about(sessionId).withAll(toJson(new StoredArtifact(artifact, content))));
    }

    @Override
    public Optional<StoredArtifact> read(String sessionId, String artifactId) {
        return pipe.call(
                "artifact.read",
                artifactId,
                about(sessionId).with("artifactId", artifactId),
                answer -> answer == JsonLiteral.NULL ? Optional.empty() : Optional.of(fromJson(answer.asObject())));
    }

    @Override
    public List<Artifact> list(String sessionId) {
        return pipe.call(
                "artifact.list",
                sessionId,
                about(sessionId),
                answer -> answer.asObject().array("artifacts").mapObjects(Artifact::new));
    }

    @Override
    public void purge(String sessionId) {
        pipe.run("artifact.purge", sessionId, about(sessionId));
    }

    static JsonObject toJson(StoredArtifact stored) {
        return JsonObject.EMPTY
                .with("artifact", stored.artifact().json())
                .with("content", Base64.getEncoder().encodeToString(stored.content()));
    }

    static StoredArtifact fromJson(JsonObject json) {
        String content = json.string("content");
        if (content.length() % 4 != 0) {
            throw new JsonException("content is not standard, padded Base64");
        }
        try {
            return new StoredArtifact(
                    new Artifact(json.object("artifact")), Base64.getDecoder().decode(content));
        } catch (IllegalArgumentException e) {
            throw new JsonException("content is not standard, padded Base64", e);
        }
    }
}
