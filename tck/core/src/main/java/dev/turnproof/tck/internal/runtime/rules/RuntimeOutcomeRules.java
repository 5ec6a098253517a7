package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.FAILED;
import static dev.turnproof.api.run.Outcome.INCOMPLETE;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;

import dev.turnproof.api.run.Answer;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** A turn ends once and truthfully. Denial, failure and truncation never look like success. */
public interface RuntimeOutcomeRules extends Contract {
    @Tag("terminal")
    @Rule(
            id = "TERM-101",
            text = "A completed turn reports the whole of the model's last reply.",
            cause = "a result that is made from the first or the last piece of the stream",
            phase = Phase.RUNTIME)
    default void completedTurnReportsItsWholeReply(RuntimeProbe probe) {
        probe.model().on("count", reply().text("One, ", "two, ", "three."));

        probe.newChat().send("count").says("One, two, three.");
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-102",
            text = "A turn whose model call is refused is no success, and the session takes the next turn.",
            cause = "an error that is caught and turned into a normal finish, or a session that stays claimed after it",
            phase = Phase.RUNTIME)
    default void modelFailureIsNoSuccess(RuntimeProbe probe) {
        probe.model().on("fail", reply().fail(ModelFailure.AUTHENTICATION));
        Chat chat = probe.newChat();

        chat.send("fail").is(FAILED);
        chat.talk("next");
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-103",
            text = "A reply whose stream ends without a finish reason is no success.",
            cause = "the end of the provider's stream is taken for the end of the reply",
            phase = Phase.RUNTIME)
    default void brokenStreamIsNoSuccess(RuntimeProbe probe) {
        probe.model().on("cut", reply().text("Half").failForGood(ModelFailure.TRANSPORT));

        probe.newChat().send("cut").is(FAILED, INCOMPLETE);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-104",
            text = "An error in the middle of a reply is no success, even though the stream then ends normally.",
            cause = "an error frame that is not recognised, or an error path that goes on to report a finish",
            phase = Phase.RUNTIME)
    default void errorInMidStreamIsNoSuccess(RuntimeProbe probe) {
        probe.model().on("cut", reply().text("Half").fail(ModelFailure.REQUEST));

        probe.newChat().send("cut").is(FAILED, INCOMPLETE);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-105",
            text = "A reply that the token limit or a content filter cut short is no success.",
            cause = "the finish reason is not read",
            phase = Phase.RUNTIME)
    default void truncatedReplyIsNoSuccess(RuntimeProbe probe) {
        Chat chat = probe.newChat();
        for (FinishReason reason : List.of(FinishReason.LENGTH, FinishReason.CONTENT_FILTER)) {
            probe.model().on(reason.toString(), reply().text("Half").cutOff(reason));
            chat.send(reason.toString()).is(INCOMPLETE, FAILED);
        }
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-106",
            text = "A tool call in a reply that was cut short does not run.",
            cause = "calls are run before the finish reason is read",
            phase = Phase.RUNTIME)
    default void truncatedCallDoesNotRun(RuntimeProbe probe) {
        probe.require(Feature.TOOLS)
                .model()
                .on("look", reply().call(LOOKUP, "half a que").cutOff(FinishReason.LENGTH));

        probe.newChat().send("look");

        probe.expectToolRuns("half a que", 0);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-107",
            text = "A reply with no text and no tool call is no success.",
            cause = "an empty reply is passed on as the answer",
            level = Level.SHOULD,
            phase = Phase.RUNTIME)
    default void emptyReplyIsNoSuccess(RuntimeProbe probe) {
        probe.model().on("nothing", reply());

        probe.newChat().send("nothing").isNoSuccess();
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-110",
            text = "A denied tool never runs, nothing says that it did, and the session takes the next turn.",
            cause =
                    "the denial is lost while the turn waits, or the turn is reported as completed without another word from the model",
            phase = Phase.RUNTIME)
    default void deniedToolNeverRuns(RuntimeProbe probe) {
        Chat chat = waitingForApproval(probe);
        chat.answer(Answer.DENY);
        chat.talk("next");
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-111",
            text = "A tool that needs approval runs after it, once, and its call is saved once.",
            cause = "the tool runs before the answer, or what was saved before the wait is saved again",
            phase = Phase.RUNTIME)
    default void approvedToolRunsOnce(RuntimeProbe probe) {
        waitingForApproval(probe).answer(Answer.APPROVE).says(replyTo("pay"));
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-112",
            text = "An approval that comes after a denial changes nothing.",
            cause = "an answer is applied without checking that the turn still waits",
            phase = Phase.RUNTIME)
    default void secondAnswerChangesNothing(RuntimeProbe probe) {
        Chat chat = waitingForApproval(probe);
        chat.answer(Answer.DENY);
        chat.answer(Answer.APPROVE);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-113",
            text =
                    "An answer continues the turn that asked: the model gets it as the call's result, and no finished tool runs again.",
            cause = "the answer is sent as a new prompt, or the turn is resumed from its start",
            phase = Phase.RUNTIME)
    default void answerContinuesTheSameTurn(RuntimeProbe probe) {
        probe.require(Feature.QUESTIONS, Feature.TOOLS)
                .model()
                .on("plan", reply().call(LOOKUP, "trains"), reply().call(ASK_USER, "When?"));
        Chat chat = probe.newChat();
        chat.send("plan").is(WAITING);

        chat.answer(Answer.of("Friday")).says(replyTo("plan"));
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-108",
            text = "A turn that the runtime stops while the model still calls tools is no success.",
            cause = "the step limit leaves the loop by the same way as a final reply",
            phase = Phase.RUNTIME,
            since = 2)
    default void stepLimitIsNoSuccess(RuntimeProbe probe) {
        probe.require(Feature.TOOLS)
                .model()
                .on(
                        "loop",
                        IntStream.range(0, probe.effort().pick(30, 105, 260))
                                .mapToObj(step -> reply().call(LOOKUP, "page " + step))
                                .toArray(Reply[]::new));
        probe.newChat().send("loop");
    }

    private static Chat waitingForApproval(RuntimeProbe probe) {
        probe.require(Feature.APPROVALS).model().on("pay", reply().call(TRANSFER, "rent"));
        Chat chat = probe.newChat();
        chat.send("pay").is(WAITING);
        return chat;
    }
}
