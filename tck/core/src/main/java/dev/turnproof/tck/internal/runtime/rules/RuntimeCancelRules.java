package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.CANCELLED;
import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.DesignChoice;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RunningCall;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;

/** A cancel ends a turn for good, or loses to its completion and changes nothing. */
public interface RuntimeCancelRules extends Contract {
    @Tag("terminal")
    @Rule(
            id = "TERM-120",
            text = "A turn that is cancelled in mid-reply ends as cancelled, and the rest of its reply is not saved.",
            cause = "the cancel is only noted",
            phase = Phase.RUNTIME)
    default void cancelEndsARunningTurn(RuntimeProbe probe) {
        Hold hold = cancellable(probe).script().holdReply("slow");
        Chat chat = probe.newChat();
        cancel(chat, chat.start("slow").reach(hold), hold);
        chat.talk("next");
        assertThat(Dialogue.of(probe.script().lastCall("next").history()))
                .as("the model's next history")
                .doesNotContain("assistant: Half done");
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-121",
            text =
                    "After a cancel during a tool, every call in the history has a result and the session takes the next turn.",
            cause = "the call was saved, and the cancel saved no result for it",
            phase = Phase.RUNTIME)
    default void cancelDuringAToolLeavesNoOpenCall(RuntimeProbe probe) {
        cancellable(probe).require(Feature.TOOLS).model().on("look", reply().call(LOOKUP, "slow"));
        Hold hold = probe.script().holdTool("slow");
        Chat chat = probe.newChat();

        cancel(chat, chat.start("look").reach(hold), hold);
        chat.talk("next");

        probe.expectModelCalls("look", 1);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-122",
            text = "A cancel stops the work that the turn has started: the model call, or the tool.",
            cause = "the cancel marks the turn but is not passed on to what the turn is waiting for",
            level = Level.SHOULD,
            phase = Phase.RUNTIME)
    default void cancelStopsModelAndTool(RuntimeProbe probe) {
        Script script = cancellable(probe).script();
        var holds = new LinkedHashMap<>(Map.of("model call", script.holdReply("model call")));
        if (probe.has(Feature.TOOLS)) {
            probe.model().on("tool", reply().call(LOOKUP, "slow"));
            holds.put("tool", script.holdTool("slow"));
        }
        holds.forEach((work, hold) -> {
            Chat chat = probe.newChat();
            chat.start(work).reach(hold);
            chat.tryCancel();
            if (!probe.timing().allowAmply(hold.abandoned())) {
                throw new Violation("The " + work + " goes on after the cancel.");
            }
        });
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-123",
            text =
                    "A cancel through another instance than the one that runs the turn ends it as cancelled, or leaves it whole.",
            cause = "the other instance marks the turn, and the one that runs it does not look",
            phase = Phase.RUNTIME)
    default void cancelWorksFromAnotherInstance(RuntimeProbe probe) {
        probe.require(Feature.CANCEL).require(Capability.SHARED);
        if (!cancelElsewhere(probe).reached()) {
            probe.saw(DesignChoice.CANCEL_MISSES_ELSEWHERE);
        }
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-124",
            text =
                    "A cancel of a turn that waits ends it for good, or leaves it waiting, and the session takes the next turn.",
            cause = "the turn is marked as cancelled, but its approval stays valid or its call stays without a result",
            phase = Phase.RUNTIME)
    default void cancelEndsAWaitingTurn(RuntimeProbe probe) {
        if (!cancelWhileWaiting(probe.require(Feature.CANCEL, Feature.APPROVALS))
                .reached()) {
            probe.saw(DesignChoice.CANCEL_MISSES_WAITING);
        }
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-125",
            text = "A cancel that comes after a turn has completed changes neither that turn nor the next.",
            cause =
                    "cancel writes its status without checking the present one, or leaves a flag that the next turn finds",
            phase = Phase.RUNTIME)
    default void lateCancelChangesNothing(RuntimeProbe probe) {
        Chat chat = probe.require(Feature.CANCEL).newChat().talk("one");
        chat.tryCancel();
        chat.talk("two");
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-126",
            text = "A reply that was already on its way does not reopen a cancelled turn.",
            cause = "the model's output is applied without checking that the turn is still open",
            phase = Phase.RUNTIME)
    default void lateReplyDoesNotReopenATurn(RuntimeProbe probe) {
        Hold hold = cancellable(probe).require(Feature.TOOLS).script().hold();
        probe.model()
                .on(
                        "slow",
                        reply().text("Half")
                                .holdDespiteCancel(hold)
                                .text(" done")
                                .call(LOOKUP, "late"));
        Chat chat = probe.newChat();
        RunningCall turn = chat.start("slow").reach(hold);

        chat.tryCancel();
        turn.allowCancel();
        hold.release();
        turn.end().is(CANCELLED);
        chat.talk("next");

        probe.expectToolRuns("late", 0);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-127",
            text =
                    "When a cancel races a turn's completion, one of them wins, and the result, the record and the events agree on which.",
            cause = "cancel checks and writes in separate steps",
            phase = Phase.RACE)
    default void cancelRacingCompletionHasOneWinner(RuntimeProbe probe) {
        Script script = cancellable(probe).script();
        for (int round = probe.effort().pick(3, 6, 60); round > 0; round--) {
            Hold hold = script.holdReply("round " + round);
            Chat chat = probe.newChat();
            RunningCall turn = chat.start("round " + round).reach(hold);

            probe.timing().together(List.<Supplier<Object>>of(chat::raceToCancel, () -> {
                hold.release();
                return hold;
            }));

            turn.end().is(COMPLETED, CANCELLED);
        }
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-128",
            text = "A cancel that cannot reach its turn is refused, and not acknowledged.",
            cause =
                    "cancel looks only for turns that are executing in its own process, and says nothing if it finds none",
            level = Level.SHOULD,
            phase = Phase.RUNTIME,
            since = 2)
    default void cancelOutOfReachIsRefused(RuntimeProbe probe) {
        var tried = new LinkedHashMap<String, CancelEffect>();
        if (probe.require(Feature.CANCEL).has(Feature.APPROVALS)) {
            tried.put("a turn that waits", cancelWhileWaiting(probe));
        }
        if (probe.has(Capability.SHARED)) {
            tried.put("another instance's turn", cancelElsewhere(probe));
        }
        if (tried.isEmpty()) {
            throw Undecided.notApplicable("the subject claims neither APPROVALS nor SHARED");
        }
        tried.forEach((turn, effect) -> {
            if (effect.acknowledged() && !effect.reached()) {
                throw new Violation("The cancel of " + turn + " was acknowledged, but the turn went on to complete.");
            }
        });
    }

    /** What a cancel came to, and whether its turn then ended without success. */
    record CancelEffect(boolean acknowledged, boolean reached) {}

    private static CancelEffect cancelElsewhere(RuntimeProbe probe) {
        Hold hold = probe.script().holdReply("slow");
        Chat chat = probe.newChat();
        Chat other = chat.via(Via.SECOND);
        RunningCall turn = chat.start("slow").reach(hold);
        boolean acknowledged = other.tryCancel().accepted().isPresent();
        if (acknowledged) {
            probe.timing().allowAmply(turn.ended());
        }
        hold.release();
        return new CancelEffect(
                acknowledged, !turn.end().is(COMPLETED, CANCELLED).succeeded());
    }

    private static CancelEffect cancelWhileWaiting(RuntimeProbe probe) {
        probe.model().on("pay", reply().call(TRANSFER, "rent"));
        Chat chat = probe.newChat();
        chat.send("pay").is(WAITING);
        boolean acknowledged = chat.tryCancel().accepted().isPresent();
        boolean reached = !chat.look().answer(Answer.APPROVE).succeeded();
        probe.expectToolRuns("rent", reached ? 0 : 1);
        chat.talk("next");
        return new CancelEffect(acknowledged, reached);
    }

    private static RuntimeProbe cancellable(RuntimeProbe probe) {
        return probe.require(Feature.CANCEL).require(Capability.CONCURRENT);
    }

    /** A runtime may notice a cancel only when its model or tool goes on, so the hold is released in the end. */
    private static void cancel(Chat canceller, RunningCall turn, Hold hold) {
        canceller.tryCancel();
        turn.allowCancel();
        hold.release();
        turn.end().is(CANCELLED);
    }
}
