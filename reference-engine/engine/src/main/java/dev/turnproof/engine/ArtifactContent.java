package dev.turnproof.engine;

import dev.turnproof.api.conversation.ArtifactInfo;

/** An artifact with its bytes, which belong to the caller. */
@SuppressWarnings("ArrayRecordComponent") // Copying up to 64 MiB on every access would cost more than it protects.
public record ArtifactContent(ArtifactInfo info, byte[] bytes) {}
