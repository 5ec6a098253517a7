package dev.turnproof.jdbc.chaos;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A client that starts a turn on one node, follows it on the next, and answers or cancels it on the third. */
record User(Cluster cluster, String session, int home, Duration followWait) {
    /** A turn that was acknowledged, and every event of it that was delivered. */
    record Witnessed(String session, String prompt, String firstRun, List<RunEvent> events) {
        Payload ending() {
            return events.get(events.size() - 1).payload();
        }
    }

    Witnessed takeTurn(String prompt) {
        Instant deadline = Instant.now().plus(Cluster.PATIENCE);
        String firstRun =
                call(home, "enqueue", JsonObject.EMPTY.with("prompt", prompt)).asString();
        var events = new ArrayList<RunEvent>();
        JsonObject run = JsonObject.EMPTY.with("run", firstRun);
        long after = 0;
        while (Instant.now().isBefore(deadline)) {
            JsonObject follow = run.with("after", after).with("waitMillis", followWait.toMillis());
            for (RunEvent event : call(home + 1, "follow", follow).asArray().mapObjects(RunEvent::fromJson)) {
                events.add(event);
                after = event.seq();
                if (event.payload() instanceof Payload.RunContinued continued) {
                    run = run.with("run", continued.nextRunId());
                    after = 0;
                } else if (event.terminal()) {
                    return new Witnessed(session, prompt, firstRun, events);
                } else if (event.payload() instanceof Payload.RunInterrupted parked) {
                    call(home + 2, "answer", run.with("interaction", parked.interactionId()));
                } else if (event.payload() instanceof Payload.MessageDelta && Story.of(prompt) == Story.STALL) {
                    call(home + 2, "cancel", run);
                }
            }
        }
        throw new AssertionError("the turn \"" + prompt + "\" did not end; it got as far as " + events);
    }

    /** Every request is safe to repeat, so one that fails goes to the next node. */
    Json call(int node, String op, JsonObject fields) {
        Instant deadline = Instant.now().plus(Cluster.PATIENCE);
        for (int attempt = 0; ; attempt++) {
            try {
                return cluster.call(node + attempt, op, fields.with("session", session));
            } catch (PipeException | PipeRefusal e) {
                if (!isOutage(e) || Instant.now().isAfter(deadline)) {
                    throw new AssertionError(op + " " + fields + " failed", e);
                }
                LockSupport.parkNanos(20_000_000);
            }
        }
    }

    private static boolean isOutage(RuntimeException e) {
        return e instanceof PipeException
                || (e instanceof PipeRefusal refusal && refusal.code().equals(Node.OUTAGE));
    }
}
