package dev.turnproof.engine.internal.loop;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.Fact;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.tool.ToolContext;
import dev.turnproof.engine.tool.TurnContext;
import java.util.List;

/** One call's {@link ToolContext}. */
final class RunningTool implements ToolContext {
    private final Execution run;
    private final String callId;
    private volatile boolean returned;

    RunningTool(Execution run, String callId) {
        this.run = run;
        this.callId = callId;
    }

    void markReturned() {
        returned = true;
    }

    @Override
    public TurnContext turn() {
        return run.turn();
    }

    @Override
    public String callId() {
        return callId;
    }

    @Override
    public Cancellation cancellation() {
        return run.stopped();
    }

    @Override
    public void report(Payload.Report report) {
        requireRunning();
        Limits.requireSize("report", report.toJson().encodedSize(), Limits.MESSAGE_BYTES);
        run.interrupter().shield(() -> commit(report));
    }

    @Override
    public ArtifactInfo saveArtifact(String name, String mediaType, byte[] content) {
        requireRunning();
        Ids.require("artifact name", name);
        Ids.require("media type", mediaType);
        return run.interrupter().shield(() -> {
            ArtifactInfo saved = run.artifacts().put(run.journal().log(), turn().turnId(), name, mediaType, content);
            commit(new Payload.ArtifactCreated(saved.id(), name, mediaType, saved.size()));
            return saved;
        });
    }

    private List<Entry> commit(Payload payload) {
        // Checked again in the journal's order: a straggling thread must not write after the run has parked.
        return run.journal().commit(firstSeq -> returned ? List.of() : List.of(Fact.of(payload)));
    }

    private void requireRunning() {
        run.stopped().throwIfCancelled();
        if (returned) {
            throw new IllegalStateException("tool call " + callId + " has already returned");
        }
    }
}
