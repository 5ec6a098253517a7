package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RunningCall;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Somebody from another scope who knows a session's id can do nothing with it. */
public interface RuntimeScopeRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-101",
            text = "Another scope cannot read a session.",
            cause = "a lookup by session id alone",
            phase = Phase.RUNTIME)
    default void strangerCannotRead(RuntimeProbe probe) {
        probe.require(Feature.SCOPES)
                .requireRead()
                .newChat()
                .talk("secret")
                .asStranger()
                .tryRead();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-102",
            text = "Another scope cannot continue a session: its turn neither sees nor changes the owner's history.",
            cause = "a send that loads or saves by session id alone",
            phase = Phase.RUNTIME)
    default void strangerCannotContinue(RuntimeProbe probe) {
        probe.require(Feature.SCOPES)
                .newChat()
                .talk(Dialogue.mark(1))
                .asStranger()
                .send("tell me");
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-103",
            text = "Another scope cannot delete a session.",
            cause = "a delete that drops the scope, although reads check it",
            phase = Phase.RUNTIME)
    default void strangerCannotDelete(RuntimeProbe probe) {
        probe.require(Feature.SCOPES)
                .requireDelete()
                .newChat()
                .talk("mine")
                .asStranger()
                .tryDelete();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-104",
            text = "Another scope cannot cancel a turn.",
            cause = "running turns that are registered by session or run id alone",
            phase = Phase.RUNTIME)
    default void strangerCannotCancel(RuntimeProbe probe) {
        probe.require(Feature.SCOPES, Feature.CANCEL).require(Capability.CONCURRENT);
        Hold hold = probe.script().holdReply("mine");
        Chat chat = probe.newChat();
        RunningCall turn = chat.start("mine").reach(hold);

        chat.asStranger().tryCancel();
        hold.release();

        turn.end().says("Half done");
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-105",
            text = "Another scope cannot approve what a turn waits for.",
            cause = "pending approvals that are found by their own id alone",
            phase = Phase.RUNTIME)
    default void strangerCannotApprove(RuntimeProbe probe) {
        probe.require(Feature.SCOPES, Feature.APPROVALS).model().on("pay", reply().call(TRANSFER, "rent"));
        Chat chat = probe.newChat();
        chat.send("pay").is(WAITING);

        chat.asStranger().answer(Answer.APPROVE).isNoSuccess();

        chat.neighbour().via(probe.otherInstance()).answer(Answer.APPROVE).isNoSuccess();
        probe.expectToolRuns("rent", 0);
        chat.answer(Answer.APPROVE).is(COMPLETED);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-106",
            text = "Another scope cannot read a session's events, even with one of its cursors.",
            cause = "an event query that leaves out the scope",
            phase = Phase.RUNTIME)
    default void strangerCannotReadEvents(RuntimeProbe probe) {
        Chat chat = probe.require(Feature.SCOPES, Feature.EVENTS).newChat().talk("secret");
        Chat stranger = chat.asStranger();

        assertThat(stranger.tryEvents(null).accepted().orElse(List.of()))
                .as("the stranger's events")
                .isEmpty();
        for (Activity first : chat.events().stream().limit(1).toList()) {
            assertThat(stranger.tryEvents(first.cursor()).accepted().orElse(List.of()))
                    .as("the stranger's events")
                    .isEmpty();
        }
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-107",
            text = "A request id that another scope has used is free, and gives away nothing of that scope's turn.",
            cause = "one table of request ids for all scopes",
            phase = Phase.RUNTIME)
    default void requestIdsArePerScope(RuntimeProbe probe) {
        probe.require(Feature.SCOPES, Feature.REQUEST_IDS);
        String request = probe.newRequestId();
        Chat chat = probe.newChat();
        chat.send(Dialogue.mark(1), request).is(COMPLETED);
        chat.neighbour().send("theirs", request).says(replyTo("theirs"));
    }
}
