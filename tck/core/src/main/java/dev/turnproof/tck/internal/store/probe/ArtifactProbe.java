package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ArtifactCall;

/** One session's artifacts, for rules. Its verbs work like those of {@link SessionProbe}. */
public record ArtifactProbe(StoreProbe probe, String sessionId) {
    public ArtifactProbe {
        probe.require(Port.ARTIFACTS);
    }

    public ArtifactProbe(StoreProbe probe) {
        this(probe, probe.id("s"));
    }

    public ArtifactProbe(Trial trial) {
        this(new StoreProbe(trial));
    }

    public ArtifactProbe via(Via via) {
        return new ArtifactProbe(probe.via(via), sessionId);
    }

    public ArtifactProbe ofSession(String name) {
        return new ArtifactProbe(probe, probe.id(name));
    }

    public StoredArtifact sample(String name) {
        return probe.samples().artifact(probe.id(name));
    }

    public StoredArtifact put(String name) {
        return put(sample(name));
    }

    public StoredArtifact put(String name, byte[] content) {
        return put(probe.samples().artifact(probe.id(name), content));
    }

    public StoredArtifact put(String name, JsonObject metadata, byte[] content) {
        return put(new StoredArtifact(new Artifact(metadata.with("id", probe.id(name))), content));
    }

    public StoredArtifact put(StoredArtifact artifact) {
        probe.play(new ArtifactCall.Put(sessionId, artifact));
        return artifact;
    }

    public StoreAttempt tryPut(StoredArtifact artifact) {
        return probe.attempt(new ArtifactCall.Put(sessionId, artifact));
    }

    public void purge() {
        probe.play(new ArtifactCall.Purge(sessionId));
    }

    public void checkRead(String name) {
        probe.play(new ArtifactCall.Read(sessionId, probe.id(name)));
    }

    public void checkList() {
        probe.play(new ArtifactCall.Listing(sessionId));
    }
}
