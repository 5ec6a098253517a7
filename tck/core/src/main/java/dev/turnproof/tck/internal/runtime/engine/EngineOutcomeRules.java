package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectFailure;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Approval;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Each way for a turn to end has its own outcome and code. */
public interface EngineOutcomeRules extends Contract {
    @Tag("terminal")
    @Rule(
            id = "TERM-201",
            text =
                    "Each kind of model failure has its own code, and the provider's text is in no result, event or record.",
            cause = "failures are told apart by their text, which is passed on",
            phase = Phase.RUNTIME)
    default void eachModelFailureHasItsCode(EngineProbe probe) {
        String id = probe.newSession();
        for (ModelFailure failure : ModelFailure.values()) {
            probe.model().on(failure.toString(), reply().fail(failure));

            TurnResult result =
                    expectFailure(probe.turns().submit(id, failure.toString()), FailureCode.valueOf(failure.name()));

            String shown = result + " " + probe.events(result.run());
            assertThat(shown.contains(Reply.PROVIDER_ERROR_TEXT))
                    .withFailMessage("The provider's error text is in the result or an event.")
                    .isFalse();
        }
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-202",
            text =
                    "A tool runs only if the host approves: a no, no handler and a handler that throws all end the turn as denied.",
            cause = "approval defaults to yes, or a denial is handed to the model and the turn completes",
            phase = Phase.RUNTIME)
    default void onlyAYesApproves(EngineProbe probe) {
        probe.model().on("pay", reply().call(TRANSFER, "rent"));
        Send pay = Send.of(probe.newSession(), "pay");
        Host broken = Host.NONE.onApproval(request -> {
            throw new IllegalStateException("the policy service is down");
        });

        for (Host host : List.of(Host.NONE.onApproval(request -> Approval.DENY), Host.NONE, broken)) {
            expectFailure(probe.turns().submit(pay, host), FailureCode.APPROVAL_DENIED);
        }
        probe.script().expectToolRuns("rent", 0);

        expectOutcome(
                probe.turns()
                        .submit(
                                pay,
                                Host.NONE.onApproval(request ->
                                        request.arguments().contains("rent") ? Approval.APPROVE : Approval.DENY)),
                COMPLETED);
        probe.script().expectToolRuns("rent", 1);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-203",
            text =
                    "The step limit, the token limit and a content filter each end a turn as incomplete, with its text so far kept.",
            cause = "the loop stops at its limit and reports the last reply as the answer",
            phase = Phase.RUNTIME)
    default void limitsEndATurnAsIncomplete(EngineProbe probe) {
        probe.engines().configure(engine -> engine.maxSteps(2));
        probe.model().on("steps", reply().text("Half").call(LOOKUP, "a"), reply().call(LOOKUP, "b"));
        probe.model().on("tokens", reply().text("Half").cutOff(FinishReason.LENGTH));
        probe.model().on("filter", reply().text("Half").cutOff(FinishReason.CONTENT_FILTER));
        String id = probe.newSession();

        expectFailure(probe.turns().submit(id, "steps"), FailureCode.STEP_LIMIT);
        expectFailure(probe.turns().submit(id, "tokens"), FailureCode.TOKEN_LIMIT);
        TurnResult last = expectFailure(probe.turns().submit(id, "filter"), FailureCode.CONTENT_FILTER);

        assertThat(Dialogue.of(last.session().history()))
                .as("the history")
                .filteredOn("assistant: Half"::equals)
                .hasSize(3);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-204",
            text =
                    "Several questions and approvals in one reply are asked one by one, and each answer goes to its own call.",
            cause = "one answer is applied to every open call",
            phase = Phase.RUNTIME)
    default void eachQuestionGetsItsOwnAnswer(EngineProbe probe) {
        probe.model()
                .on(
                        "book",
                        reply().call(ASK_USER, "Where?")
                                .call(TRANSFER, "deposit")
                                .call(ASK_USER, "When?"));
        TurnResult result = probe.turns().submit(probe.newSession(), "book");

        for (Answer answer : List.of(Answer.of("Rome"), Answer.APPROVE, Answer.of("May"))) {
            result = probe.turns().answer(expectOutcome(result, WAITING).reply(answer));
        }

        assertThat(expectOutcome(result, COMPLETED).toolResults().stream().map(ToolUse::output))
                .as("the results")
                .containsExactly("Rome", ScriptedTools.resultOf("deposit"), "May");
    }
}
