package dev.turnproof.engine;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.message.Message;
import dev.turnproof.engine.internal.files.ArtifactFiles;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRef;
import java.util.List;
import java.util.Optional;

record ScopedArtifacts(Parts parts, Scope scope) implements Artifacts {
    @Override
    public List<ArtifactInfo> list(String sessionId) {
        return parts.storage().artifacts().list(head(sessionId)).stream()
                .filter(info -> !info.archive())
                .toList();
    }

    @Override
    public Optional<ArtifactContent> read(String sessionId, String artifactId) {
        return stored(sessionId, artifactId)
                .map(stored -> new ArtifactContent(ArtifactFiles.info(stored.artifact()), stored.content()));
    }

    @Override
    public Optional<List<Message>> readArchive(String sessionId, String archiveId) {
        return stored(sessionId, archiveId)
                .filter(stored -> ArtifactFiles.info(stored.artifact()).archive())
                .map(ArtifactFiles::archived);
    }

    private Optional<StoredArtifact> stored(String sessionId, String artifactId) {
        return parts.storage().artifacts().read(head(sessionId), artifactId);
    }

    private Head head(String sessionId) {
        return parts.workers().require(new SessionRef(scope, sessionId));
    }
}
