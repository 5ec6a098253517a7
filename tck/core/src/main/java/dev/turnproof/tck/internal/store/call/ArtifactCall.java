package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.Arrays;

/**
 * The calls of {@link ArtifactRepository}. Each wipes the array that it gave or got, as a caller may, which shows a
 * store that keeps hold of one.
 */
public sealed interface ArtifactCall extends StoreCall {
    @Override
    default Port port() {
        return Port.ARTIFACTS;
    }

    record Put(String sessionId, StoredArtifact stored) implements ArtifactCall {
        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public boolean isWithin(DeclaredLimits limits) {
            return limits.admitsId(sessionId)
                    && limits.admitsId(stored.artifact().id())
                    && limits.admitsRecord(stored.artifact().json())
                    && stored.content().length <= limits.artifactBytes();
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            byte[] lent = stored.content().clone();
            store.artifacts(scope).put(sessionId, stored.artifact(), lent);
            Arrays.fill(lent, (byte) '?');
            return StoreReply.DONE;
        }

        @Override
        public String describe() {
            return "put " + Show.text(stored.artifact().id()) + " into " + Show.text(sessionId) + " with "
                    + Show.count(stored.content().length, "byte");
        }
    }

    record Read(String sessionId, String artifactId) implements ArtifactCall {
        @Override
        public boolean isWithin(DeclaredLimits limits) {
            return limits.admitsId(sessionId) && limits.admitsId(artifactId);
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            return store.artifacts(scope)
                    .read(sessionId, artifactId)
                    .<StoreReply>map(found -> {
                        var copy = new StoredArtifact(
                                found.artifact(), found.content().clone());
                        Arrays.fill(found.content(), (byte) '?');
                        return new StoreReply.Content(copy);
                    })
                    .orElse(StoreReply.NOTHING);
        }

        @Override
        public String describe() {
            return "read artifact " + Show.text(artifactId) + " of " + Show.text(sessionId);
        }
    }

    record Listing(String sessionId) implements ArtifactCall {
        @Override
        public StoreReply on(Store store, Scope scope) {
            return new StoreReply.Artifacts(store.artifacts(scope).list(sessionId));
        }

        @Override
        public String describe() {
            return "list the artifacts of " + Show.text(sessionId);
        }
    }

    record Purge(String sessionId) implements ArtifactCall {
        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            store.artifacts(scope).purge(sessionId);
            return StoreReply.DONE;
        }

        @Override
        public String describe() {
            return "purge the artifacts of " + Show.text(sessionId);
        }
    }
}
