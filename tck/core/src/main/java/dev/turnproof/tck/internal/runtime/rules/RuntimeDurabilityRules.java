package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;

import dev.turnproof.api.run.Answer;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.ShownTurn;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** What a runtime has acknowledged survives a restart and a kill. */
public interface RuntimeDurabilityRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-101",
            text = "After a restart a session has its history and its outcomes, and a deleted one is still gone.",
            cause = "state that lives only in memory, or a write that is dropped on close",
            phase = Phase.RESTART)
    default void sessionsSurviveARestart(RuntimeProbe probe) {
        probe.require(Capability.DURABLE).model().on("fail", reply().fail(ModelFailure.AUTHENTICATION));
        Chat kept = probe.newChat().talk("one");
        kept.send("fail").isNoSuccess();
        kept.look();
        if (probe.canDelete()) {
            probe.newChat().talk("gone").delete();
        }
        probe.restart();
        kept.look().talk("two");
    }

    @Tag("durability")
    @Rule(
            id = "DUR-102",
            text = "After a restart a session has the same events, and a cursor from before it still works.",
            cause = "events that are buffered in memory, or numbers that start again",
            phase = Phase.RESTART)
    default void eventsSurviveARestart(RuntimeProbe probe) {
        Chat chat = probe.require(Capability.DURABLE)
                .require(Feature.EVENTS)
                .newChat()
                .talk("one");
        String cursor = ShownTurn.cursorAfter(chat.events());
        probe.restart();
        chat.look().talk("two").events(cursor);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-103",
            text = "A turn that waits for approval can be approved after a restart, and its call is saved once.",
            cause = "the waiting turn is kept only in memory, or saved again from its start when it resumes",
            phase = Phase.RESTART)
    default void waitingTurnSurvivesARestart(RuntimeProbe probe) {
        probe.require(Capability.DURABLE).require(Feature.APPROVALS).model().on("pay", reply().call(TRANSFER, "rent"));
        Chat chat = probe.newChat();
        chat.send("pay").is(WAITING);

        probe.restart();

        chat.answer(Answer.APPROVE).says(replyTo("pay"));
        probe.expectToolRuns("rent", 1);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-104",
            text = "A request id is still known after a restart.",
            cause = "request ids that are remembered only in memory",
            phase = Phase.RESTART)
    default void requestIdSurvivesARestart(RuntimeProbe probe) {
        Chat chat =
                probe.require(Capability.DURABLE).require(Feature.REQUEST_IDS).newChat();
        String request = probe.newRequestId();
        chat.send("once", request).is(COMPLETED);

        probe.restart();

        chat.send("once", request).says(replyTo("once"));
        probe.expectModelCalls("once", 1);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-105",
            text = "A turn that was reported as completed survives a kill right afterwards.",
            cause = "a save that is flushed later, or only on a clean shutdown",
            phase = Phase.KILL)
    default void completedTurnSurvivesAKill(RuntimeProbe probe) {
        probe.require(Capability.KILLABLE).newChat(Via.CHILD).talk("one", "two");
        probe.kill();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-106",
            text =
                    "After a kill in mid-turn the earlier turns are there, half a reply is no success, and a new turn runs.",
            cause =
                    "a turn that is saved as running outlives its process and blocks the session, or a call is left without its result",
            phase = Phase.KILL)
    default void sessionWorksAfterAKillInMidTurn(RuntimeProbe probe) {
        probe.require(Capability.KILLABLE);
        var victims = new ArrayList<>(List.of(probe.newChat(Via.CHILD).talk("before")));
        if (probe.has(Feature.TOOLS) && probe.has(Capability.CONCURRENT)) {
            probe.model().on("in the tool", reply().call(LOOKUP, "slow"));
            victims.add(probe.newChat(Via.CHILD).talk("before"));
            Hold inTool = probe.script().holdTool("slow");
            victims.get(1).start("in the tool").reach(inTool);
        }
        Hold hold = probe.script().holdReply("in the reply");
        victims.get(0).start("in the reply").reach(hold);

        probe.kill();

        for (Chat victim : victims) {
            Chat chat = victim.via(Via.FIRST);
            probe.timing()
                    .expect(() -> chat.send("after").succeeded(), "After the kill, the session takes no new turn.");
        }
    }
}
