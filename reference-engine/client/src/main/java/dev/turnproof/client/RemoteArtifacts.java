package dev.turnproof.client;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.client.internal.Paths;
import java.util.List;

/** The files that a session's turns produced. */
public final class RemoteArtifacts {

    private final Transport transport;

    RemoteArtifacts(Transport transport) {
        this.transport = transport;
    }

    public List<ArtifactInfo> list(String sessionId) {
        return transport
                .call(transport.get(Paths.session(sessionId) + "/artifacts"))
                .json()
                .array("artifacts")
                .mapObjects(ArtifactInfo::fromJson);
    }

    public byte[] read(String sessionId, String artifactId) {
        String path = Paths.session(sessionId) + "/artifacts/" + Paths.encode(artifactId);
        return transport
                .call(transport.get(path).setHeader("Accept", "*/*"))
                .requireSuccess()
                .body();
    }
}
