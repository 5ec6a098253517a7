package dev.turnproof.tck.internal.store.model;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The artifacts of one session.
 *
 * @param artifacts in the order they were put
 */
record ShelfState(List<StoredArtifact> artifacts) implements KeyState {
    static final ShelfState EMPTY = new ShelfState(List.of());

    private Optional<StoredArtifact> find(String artifactId) {
        return artifacts.stream()
                .filter(stored -> stored.artifact().id().equals(artifactId))
                .findFirst();
    }

    @Override
    public Reply expected(Call call) {
        if (call instanceof ArtifactCall.Put put) {
            return find(put.stored().artifact().id()).isPresent() ? Reply.ALREADY_EXISTS : Reply.DONE;
        }
        if (call instanceof ArtifactCall.Read read) {
            return find(read.artifactId()).<Reply>map(Reply.Content::new).orElse(Reply.NOTHING);
        }
        return call instanceof ArtifactCall.Listing
                ? new Reply.Artifacts(
                        artifacts.stream().map(StoredArtifact::artifact).toList())
                : Reply.DONE;
    }

    @Override
    public ShelfState afterUnseen(Call call) {
        if (call instanceof ArtifactCall.Put put && expected(call).equals(Reply.DONE)) {
            var longer = new ArrayList<>(artifacts);
            longer.add(put.stored());
            return new ShelfState(longer);
        }
        return call instanceof ArtifactCall.Purge ? EMPTY : this;
    }

    @Override
    public List<Call> reads(String sessionId) {
        return artifacts.stream()
                .<Call>map(stored ->
                        new ArtifactCall.Read(sessionId, stored.artifact().id()))
                .toList();
    }

    @Override
    public Optional<Call> removal(String sessionId) {
        return artifacts.isEmpty() ? Optional.empty() : Optional.of(new ArtifactCall.Purge(sessionId));
    }
}
