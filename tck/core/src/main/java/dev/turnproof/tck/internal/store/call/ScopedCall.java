package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Port;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A call in one scope.
 *
 * @param reference in a plan, where its revision, first number or cursor comes from; {@code null} if it is the call's own
 */
public record ScopedCall(
        Scope scope, StoreCall call, @Nullable Reference reference) {
    /**
     * Something that an earlier reply gave.
     *
     * @param back 0 for the latest, 1 for the one before
     * @param offset what to add to it
     */
    public record Reference(int back, long offset) {
        public static final Reference LATEST = new Reference(0, 0);
    }

    public ScopedCall(Scope scope, StoreCall call) {
        this(scope, call, null);
    }

    public RecordKey key() {
        return call.key(scope);
    }

    public ScopedCall with(StoreCall other) {
        return new ScopedCall(scope, other, reference);
    }

    /** With each scope and id exchanged. The function gets the name's role and the name. */
    public ScopedCall renamed(BinaryOperator<String> name) {
        return new ScopedCall(new Scope(name.apply("scope", scope.id())), renamed(call, name), reference);
    }

    private static StoreCall renamed(StoreCall call, BinaryOperator<String> name) {
        if (call instanceof SessionCall.Listing listing) {
            String workspace = listing.query().workspaceId();
            return new SessionCall.Listing(
                    listing.query().withWorkspace(workspace == null ? null : name.apply("workspace id", workspace)));
        }
        String id = name.apply("session id", call.sessionId());
        if (call instanceof SessionCall.Save save) {
            String old = save.session().summary().workspaceId();
            String workspace = old == null ? null : name.apply("workspace id", old);
            boolean same = id.equals(call.sessionId()) && Objects.equals(workspace, old);
            return same
                    ? call
                    : save.saving(
                            Session.of(save.session().json().with("id", id).with("workspaceId", workspace)));
        }
        if (call instanceof SessionCall.Delete delete) {
            return new SessionCall.Delete(id, delete.expectedRevision());
        }
        if (call instanceof SessionCall.Read read) {
            return new SessionCall.Read(id, read.headOnly());
        }
        if (call instanceof EventCall.Append append) {
            return new EventCall.Append(id, name.apply("run id", append.runId()), append.batch());
        }
        if (call instanceof EventCall.Read read) {
            return new EventCall.Read(id, name.apply("run id", read.runId()), read.afterSeq(), read.limit());
        }
        if (call instanceof ArtifactCall.Put put) {
            Artifact artifact = put.stored().artifact();
            var renamed = new Artifact(artifact.json().with("id", name.apply("artifact id", artifact.id())));
            return new ArtifactCall.Put(
                    id, new StoredArtifact(renamed, put.stored().content()));
        }
        if (call instanceof ArtifactCall.Read read) {
            return new ArtifactCall.Read(id, name.apply("artifact id", read.artifactId()));
        }
        if (call instanceof ArtifactCall.Listing) {
            return new ArtifactCall.Listing(id);
        }
        return call.port() == Port.EVENTS ? new EventCall.Purge(id) : new ArtifactCall.Purge(id);
    }
}
