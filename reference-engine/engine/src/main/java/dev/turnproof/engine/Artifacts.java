package dev.turnproof.engine;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.message.Message;
import java.util.List;
import java.util.Optional;

/** What the turns of one scope's sessions have produced. */
public interface Artifacts {
    /** What tools have saved, oldest first. A session's archives are named in its record. */
    List<ArtifactInfo> list(String sessionId);

    Optional<ArtifactContent> read(String sessionId, String artifactId);

    /** The messages that a compaction took out of history. */
    Optional<List<Message>> readArchive(String sessionId, String archiveId);
}
