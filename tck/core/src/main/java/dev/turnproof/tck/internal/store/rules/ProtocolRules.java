package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.internal.store.pipe.StoreView;
import dev.turnproof.tck.internal.store.plans.ColdStart;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;

/** What the pipe protocol asks of a command, whatever its ports. */
public interface ProtocolRules extends Contract {
    @Tag("wire")
    @Rule(
            id = "WIRE-01",
            text = "An unknown operation, or one of a port that is not claimed, answers unsupported.",
            cause = "the adapter crashes on it, or answers with another code")
    default void unknownOperationsAreUnsupported(Trial trial) {
        Pipe pipe = Instances.of(trial, new StoreView())
                .pipe(trial, Via.FIRST)
                .orElseThrow(() -> Undecided.notApplicable("the subject is no command"));
        var operations = new ArrayList<>(List.of("session.unheardOf", "unheardOf"));
        Map.of("sessions", "session.read", "events", "event.purge", "artifacts", "artifact.list")
                .forEach((port, operation) -> {
                    if (!pipe.hello().ports().contains(port)) {
                        operations.add(operation);
                    }
                });
        var fields = JsonObject.EMPTY
                .with("scope", trial.newScope().id())
                .with("sessionId", trial.claims().limits().id("s"));

        for (String operation : operations) {
            String answer = trial.watch(() -> operation, () -> outcome(pipe, operation, fields));
            if (!answer.equals("unsupported")) {
                throw new Violation(Evidence.of("").withSteps(List.of(new Step("", operation, answer, "unsupported"))));
            }
        }
    }

    private static String outcome(Pipe pipe, String operation, JsonObject fields) {
        try {
            return "ok: " + Show.json(pipe.call(operation, fields));
        } catch (PipeRefusal refusal) {
            return refusal.code();
        } catch (PipeException e) {
            throw new Violation("After " + operation + ": " + e.getMessage());
        }
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-02",
            text = "At the end of its input the process exits.",
            cause = "the read loop ignores the end, or a thread or timer keeps the process alive",
            phase = Phase.RESTART)
    default void endOfInputEndsTheProcess(Trial trial) {
        var instances = Instances.of(trial, new StoreView());
        if (instances.pipe(trial, Via.FIRST).isEmpty()) {
            throw Undecided.notApplicable("the subject is no command");
        }

        if (!instances.close(trial, Via.FIRST)) {
            throw new Violation(
                    "The process was still running " + Show.duration(trial.timeout()) + " after its input had ended.");
        }
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-03",
            level = Level.SHOULD,
            text = "Processes that start together on empty storage all answer hello.",
            cause =
                    "the adapter looks for its schema and then creates it, or does not wait for a busy database as it sets up",
            phase = Phase.RACE)
    default void processesStartTogether(ColdStart start) {
        start.checkAllStart();
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-04",
            text = "Processes that start together on empty storage end up on one store, and lose no write.",
            cause = "each sets the storage up for itself, and replaces what another has made",
            phase = Phase.RACE)
    default void processesSetUpOneStore(ColdStart start) {
        start.checkAllShare();
    }
}
