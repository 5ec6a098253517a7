package dev.turnproof.engine.tool;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.model.Cancellation;

/** What a running tool may know and do. Once the call has returned or its run has ended, it refuses all writes. */
public interface ToolContext {
    TurnContext turn();

    /** Unique within the session, so it serves as an idempotency key for the tool's own effects. */
    String callId();

    /** Fires when the run is cancelled or lost. */
    Cancellation cancellation();

    /** Commits a citation, knowledge gap or red flag to the run's log. */
    void report(Payload.Report report);

    /** Stores up to 64 MiB, and links it to the turn. */
    ArtifactInfo saveArtifact(String name, String mediaType, byte[] content);
}
