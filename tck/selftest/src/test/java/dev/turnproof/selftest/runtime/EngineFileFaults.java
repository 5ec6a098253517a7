package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.layered;
import static dev.turnproof.selftest.runtime.RuntimeFaults.miswired;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Host;
import dev.turnproof.selftest.fault.Fault;
import java.util.List;

/** Engines that lose or keep what a turn leaves beside its session. */
final class EngineFileFaults {
    static final List<Fault> ALL =
            List.of(losesArtifacts(), swallowsIndexError(), tracesSuccessOnly(), leavesContent());

    private EngineFileFaults() {}

    private static Fault losesArtifacts() {
        return miswired(
                        "artifacts and archives are not stored",
                        (call, proceed) -> call.name().equals("artifacts.put") ? null : proceed.get())
                .caughtBy("HIST-220", "\"user: fill\" is missing")
                .caughtBy("ART-201", "the list of artifacts");
    }

    private static Fault swallowsIndexError() {
        return layered("a truncated artifact index reads as empty", real -> new Layer(real) {

                    @Override
                    public List<ArtifactInfo> list(String sessionId) {
                        try {
                            return super.list(sessionId);
                        } catch (CorruptRecordException e) {
                            return List.of();
                        }
                    }
                })
                .from("Heddle")
                .caughtBy("ART-202", "Expected: corrupt");
    }

    private static Fault tracesSuccessOnly() {
        return layered("only a completed turn has a trace", real -> new Layer(real) {
                    @Override
                    TurnResult submit(Send send, Host host) {
                        TurnResult result = super.submit(send, host);
                        return result.succeeded()
                                ? result
                                : new TurnResult(result.turn(), result.view(), result.session(), null);
                    }
                })
                .caughtBy("ART-203", "the trace file");
    }

    private static Fault leavesContent() {
        return miswired(
                        "delete leaves the content on disk",
                        (call, proceed) -> call.name().endsWith(".purge") ? null : proceed.get())
                .from("Heddle")
                .caughtBy("ART-204", "left");
    }
}
