package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.errorOf;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectFailure;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectSession;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.ToolStatus;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.stage.Runtimes;
import dev.turnproof.tck.internal.runtime.stage.TappedStore;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** After a crash or a storage error nothing acknowledged is lost, nothing runs twice and nothing stays stuck. */
public interface EngineRecoveryRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-201",
            text = "A restart keeps a session's messages, turns, queue, lease and compaction state.",
            cause = "part of the session's head lives only in memory, or the store keeps only the fields that it knows",
            phase = Phase.RESTART)
    default void restartKeepsTheWholeSession(EngineProbe probe, Trial trial) {
        trial.require(Capability.DURABLE);
        String id = probe.newFullSession();
        probe.turns().submit(id, "compacts");
        probe.startUntil(id, "slow", probe.script().holdReply("slow"));
        probe.runs().enqueue(Send.of(id, "queued"));
        Conversation before = probe.sessions().require(id);
        assertThat(List.of(
                        before.queue(),
                        before.archives(),
                        Stream.ofNullable(before.lease()).toList()))
                .as("queue, archives and lease")
                .noneMatch(List::isEmpty);

        probe.crash();
        probe.engines().restart();

        expectSession(probe.sessions().require(id), before);
        assertThat(probe.first()
                        .artifacts()
                        .readArchive(id, before.archives().get(0).id()))
                .as("the archive")
                .isPresent();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-202",
            text =
                    "Recovery ends a crashed turn as lost, never runs its unfinished tool again, and runs the queued prompts.",
            cause = "a run that is stored as running is started again, or waits for an owner that is gone",
            phase = Phase.RUNTIME)
    default void recoveryEndsTheLostTurn(EngineProbe probe) {
        probe.model()
                .on("look", reply().call(LOOKUP, "done").call(LOOKUP, "slow").call(LOOKUP, "never"));
        String id = probe.newSession();
        RunRef lost = probe.startUntil(id, "look", probe.script().holdTool("slow"));
        probe.runs().enqueue(Send.of(id, "queued"));
        probe.crash();
        probe.skip(Runtimes.AFTER_A_KILL);

        probe.timing()
                .expect(
                        () -> probe.recover() && !probe.model().calls("queued").isEmpty(),
                        "Recovery does not start the queued prompt.");

        assertThat(expectFailure(probe.turns().await(lost), FailureCode.EXECUTION_LOST).toolResults().stream()
                        .map(ToolUse::status))
                .as("the status of each call")
                .containsExactly(ToolStatus.OK, ToolStatus.UNKNOWN, ToolStatus.NOT_RUN);
        probe.script().expectToolRuns("slow", 1);
        probe.script().expectToolRuns("never", 0);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-203",
            text = "A crashed engine's lease holds up only new turns of its session: edits and a cancel work at once.",
            cause = "every write waits for a lock that the dead process still holds",
            phase = Phase.RUNTIME)
    default void crashBlocksNoOtherWrite(EngineProbe probe) {
        String id = probe.newSession();
        RunRef run = probe.startUntil(id, "slow", probe.script().holdReply("slow"));

        probe.crash();

        probe.sessions().rename(id, "renamed");
        probe.runs().cancel(run);
        expectOutcome(probe.turns().submit(id, "next"), COMPLETED);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-204",
            text = "A crash right after an answer is stored does not strand the turn.",
            cause = "storing the answer and starting the next run are two steps, and nothing finishes the second",
            phase = Phase.RUNTIME)
    default void crashAfterAnAnswerStrandsNothing(EngineProbe probe) {
        probe.model().on("plan", reply().call(ASK_USER, "When?"));
        TurnResult waiting = expectOutcome(probe.turns().submit(probe.newSession(), "plan"), WAITING);
        TappedStore store = probe.store();
        store.intercept((call, proceed) -> {
            Object result = proceed.get();
            if (call.appends("interaction.answered")) {
                store.cut();
            }
            return result;
        });
        errorOf(() -> probe.runs().answer(waiting.reply(Answer.of("Friday"))));

        probe.crash();

        TurnResult resumed = expectOutcome(probe.turns().await(waiting.run()), COMPLETED);
        assertThat(Dialogue.of(resumed.session().history())).as("the history").containsOnlyOnce("result: Friday");
    }

    @Tag("durability")
    @Rule(
            id = "DUR-205",
            text = "A write that happens but reports an error is neither lost nor made twice.",
            cause = "a storage error is taken for a refusal, or the write is sent again without reading back",
            phase = Phase.RUNTIME)
    default void writeOfUnknownOutcomeHappensOnce(EngineProbe probe) {
        probe.model().on("look", reply().call(LOOKUP, "rain"));
        String id = probe.newSession();
        probe.store().intercept((call, proceed) -> {
            Object result = proceed.get();
            if (call.isWrite()) {
                throw new StorageException("the kit lost the acknowledgement");
            }
            return result;
        });

        expectOutcome(probe.turns().submit(id, "look"), COMPLETED);

        probe.script().expectToolRuns("rain", 1);
        Dialogue.expect(
                "the history",
                Dialogue.of(probe.second().sessions().require(id).history()),
                Dialogue.withTool("look", LOOKUP, "rain"));
    }

    @Tag("durability")
    @Rule(
            id = "DUR-206",
            text = "A turn whose ending cannot be stored is never reported as completed.",
            cause = "a failed save is only logged",
            phase = Phase.RUNTIME)
    default void unstoredTurnIsNoSuccess(EngineProbe probe) {
        // The engine retries a storage error for as long as its lease lasts.
        probe.engines().clock().stop();
        probe.engines().configure(engine -> engine.leaseDuration(Duration.ofMillis(60)));
        String id = probe.newSession();
        probe.store().fail(call -> call.appends("run.completed"), new StorageException("the kit refuses the ending"));
        var outcomes = new ArrayList<Outcome>();

        errorOf(() -> outcomes.add(probe.turns().submit(id, "one").outcome()));

        assertThat(outcomes).as("what the caller was told").doesNotContain(COMPLETED);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-207",
            text =
                    "Closing an engine ends its running turn as lost, leaves a waiting one for the next engine, and stops its threads.",
            cause = "close drops its workers without ending their runs, or never stops its pool",
            phase = Phase.RUNTIME)
    default void closeLeavesNothingRunning(EngineProbe probe) {
        var worker = new CompletableFuture<Thread>();
        probe.engines()
                .configure(engine -> engine.credentials((scope, model) -> {
                    worker.complete(Thread.currentThread());
                    return Optional.empty();
                }));
        RunRef running =
                probe.startUntil(probe.newSession(), "slow", probe.script().holdReply("slow"));
        probe.model().on("plan", reply().call(ASK_USER, "When?"));
        TurnResult waiting = expectOutcome(probe.turns().submit(probe.newSession(), "plan"), WAITING);

        probe.engines().close();

        probe.timing()
                .expect(() -> !worker.join().isAlive(), "A thread of the engine is still alive after it was closed.");
        expectFailure(probe.turns().await(running), FailureCode.EXECUTION_LOST);
        expectOutcome(probe.turns().answer(waiting.reply(Answer.of("Friday"))), COMPLETED);
    }
}
