package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The artifacts of one session.
 *
 * @param artifacts in the order they were put
 */
record ArtifactsState(List<StoredArtifact> artifacts) implements KeyState {
    static final ArtifactsState EMPTY = new ArtifactsState(List.of());

    private Optional<StoredArtifact> find(String artifactId) {
        return artifacts.stream()
                .filter(stored -> stored.artifact().id().equals(artifactId))
                .findFirst();
    }

    @Override
    public StoreReply expected(StoreCall call) {
        if (call instanceof ArtifactCall.Put put) {
            return find(put.stored().artifact().id()).isPresent() ? StoreReply.ALREADY_EXISTS : StoreReply.DONE;
        }
        if (call instanceof ArtifactCall.Read read) {
            return find(read.artifactId())
                    .<StoreReply>map(StoreReply.Content::new)
                    .orElse(StoreReply.NOTHING);
        }
        return call instanceof ArtifactCall.Listing
                ? new StoreReply.Artifacts(
                        artifacts.stream().map(StoredArtifact::artifact).toList())
                : StoreReply.DONE;
    }

    @Override
    public ArtifactsState afterUnseen(StoreCall call) {
        if (call instanceof ArtifactCall.Put put && expected(call).equals(StoreReply.DONE)) {
            var longer = new ArrayList<>(artifacts);
            longer.add(put.stored());
            return new ArtifactsState(longer);
        }
        return call instanceof ArtifactCall.Purge ? EMPTY : this;
    }

    @Override
    public List<StoreCall> reads(String sessionId) {
        return artifacts.stream()
                .<StoreCall>map(stored ->
                        new ArtifactCall.Read(sessionId, stored.artifact().id()))
                .toList();
    }

    @Override
    public boolean isEmpty() {
        return artifacts.isEmpty();
    }
}
