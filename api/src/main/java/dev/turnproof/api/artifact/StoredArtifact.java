package dev.turnproof.api.artifact;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An artifact with its bytes.
 *
 * @param content belongs to the caller, so a store must not hand out an array that it keeps
 */
@SuppressWarnings("ArrayRecordComponent") // Copying up to 64 MiB on every access would cost more than it protects.
public record StoredArtifact(Artifact artifact, byte[] content) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredArtifact stored
                && artifact.equals(stored.artifact)
                && Arrays.equals(content, stored.content);
    }

    @Override
    public int hashCode() {
        return 31 * artifact.hashCode() + content.length;
    }

    @Override
    public String toString() {
        return artifact.encode() + " with " + content.length + " bytes";
    }
}
