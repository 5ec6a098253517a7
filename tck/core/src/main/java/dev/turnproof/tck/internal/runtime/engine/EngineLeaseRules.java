package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectFailure;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Lease;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Send;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.stage.Runtimes;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** A lease says who may execute a session's run. */
public interface EngineLeaseRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-220",
            text =
                    "A running turn holds a lease in its engine's name, with a token above every earlier one, and releases it at its end.",
            cause = "the lease is not stored, or its token starts again after a release",
            phase = Phase.RUNTIME)
    default void leaseTokenOnlyRises(EngineProbe probe) {
        String id = probe.newSession();
        long last = 0;
        for (String prompt : List.of("one", "two")) {
            Hold hold = probe.script().holdReply(prompt);
            RunRef run = probe.startUntil(id, prompt, hold);

            Lease lease = leaseOf(probe, id);
            assertThat(lease.owner())
                    .as("the lease's owner")
                    .isEqualTo(probe.engines().engine(Via.FIRST).owner());
            assertThat(lease.token()).as("the lease's token").isGreaterThan(last);
            last = lease.token();

            hold.release();
            probe.turns().await(run);
            assertThat(probe.second().sessions().lease(id))
                    .as("the lease after the turn")
                    .isEmpty();
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-221",
            text = "A heartbeat extends the lease and leaves the session's time alone.",
            cause = "the heartbeat goes through the ordinary update, which reorders the catalog",
            phase = Phase.RUNTIME)
    default void heartbeatLeavesUpdatedAtAlone(EngineProbe probe) {
        probe.engines().clock().stop();
        probe.engines().configure(engine -> engine.leaseDuration(Duration.ofMillis(90)));
        String id = probe.newSession();
        probe.startUntil(id, "slow", probe.script().holdReply("slow"));
        Instant updatedAt = probe.sessions().require(id).summary().updatedAt();
        Instant expiry = leaseOf(probe, id).expiresAt();

        probe.engines().clock().skip(Duration.ofMillis(50));

        probe.timing().expect(() -> leaseOf(probe, id).expiresAt().isAfter(expiry), "The lease is never renewed.");
        assertThat(probe.sessions().require(id).summary().updatedAt())
                .as("the session's time")
                .isEqualTo(updatedAt);
    }

    @Tag("revision")
    @Rule(
            id = "REV-222",
            text = "Inspecting a lease changes nothing, and only naming its owner clears it.",
            cause = "clearing does not compare the owner, or inspecting expires the lease",
            phase = Phase.RUNTIME)
    default void leaseIsClearedOnlyByOwner(EngineProbe probe) {
        String id = probe.newSession();
        RunRef run = probe.startUntil(id, "slow", probe.script().holdReply("slow"));
        probe.crash();
        probe.skip(Runtimes.AFTER_A_KILL);
        Lease lapsed = leaseOf(probe, id);

        probe.second().sessions().clearLease(id, "somebody else");
        assertThat(probe.second().sessions().lease(id))
                .as("the lease after a stranger's clearing")
                .contains(lapsed);
        assertThat(probe.second().sessions().clearLease(id, lapsed.owner()))
                .as("whether its owner cleared it")
                .isTrue();

        expectFailure(probe.second().turns().await(run), FailureCode.EXECUTION_LOST);
    }

    @Tag("revision")
    @Rule(
            id = "REV-223",
            text =
                    "A worker that has lost its lease writes nothing more, and cannot release the same owner's newer lease.",
            cause = "release and renew compare the owner and not the token",
            phase = Phase.RUNTIME)
    default void staleWorkerIsFenced(EngineProbe probe) {
        probe.engines().configure(engine -> engine.owner("the same owner"));
        Hold stale = probe.script().hold();
        probe.model()
                .on("stale", reply().holdDespiteCancel(stale).text("Too late").call(LOOKUP, "late"));
        String id = probe.newSession();
        RunRef lost = probe.startUntil(id, "stale", stale);
        probe.second().sessions().clearLease(id, "the same owner");
        Hold fresh = probe.script().holdReply("fresh");
        RunRef newer = probe.second().runs().send(Send.of(id, "fresh"));
        probe.timing().expect(fresh.reached(), "The new turn never starts.");
        long token = leaseOf(probe, id).token();

        stale.release();
        probe.engines().engine(Via.FIRST).close();
        probe.crash();

        assertThat(probe.second().sessions().lease(id).map(Lease::token))
                .as("the token of the newer lease")
                .contains(token);
        fresh.release();
        expectOutcome(probe.second().turns().await(newer), COMPLETED);
        assertThat(expectFailure(probe.second().turns().await(lost), FailureCode.EXECUTION_LOST)
                        .text())
                .as("the stale worker's text")
                .isEmpty();
        probe.script().expectToolRuns("late", 0);
    }

    private static Lease leaseOf(EngineProbe probe, String id) {
        return probe.second()
                .sessions()
                .lease(id)
                .orElseThrow(() -> new Violation("The session has no lease while its turn is open."));
    }
}
