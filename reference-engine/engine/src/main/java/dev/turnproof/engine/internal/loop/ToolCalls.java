package dev.turnproof.engine.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.ToolStatus;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.host.Approval;
import dev.turnproof.engine.host.ApprovalRequest;
import dev.turnproof.engine.internal.config.Sizes;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.engine.tool.ToolException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;

/** Takes tool calls through question, approval and execution. */
final class ToolCalls {
    private static final System.Logger LOG = System.getLogger(ToolCalls.class.getName());

    private final Execution run;
    private final Map<String, Tool> tools;

    ToolCalls(Execution run, Map<String, Tool> tools) {
        this.run = run;
        this.tools = tools;
    }

    /** Commits the call's result and returns true, or parks the run and returns false. */
    @SuppressWarnings("ReferenceEquality") // A host's own tool of the same name is an ordinary tool.
    boolean resolve(ToolUse call) {
        // A stored answer holds whatever this engine's tools and host would say.
        Answer answer = run.fold().answerTo(call);
        if (Answer.DENY.equals(answer)) {
            throw new TurnFailure(FailureCode.APPROVAL_DENIED);
        }
        if (answer != null && answer.text() != null) {
            return finish(result(call, ToolStatus.OK, answer.text()));
        }
        Tool tool = tools.get(call.name());
        if (tool == null) {
            return finish(result(call, ToolStatus.ERROR, "There is no tool of that name."));
        }
        if (tool == BuiltInTools.ASK_USER) {
            return ask(call);
        }
        return switch (answer != null || !tool.needsApproval() ? Approval.APPROVE : decide(call)) {
            case APPROVE -> execute(tool, call);
            case DENY -> throw new TurnFailure(FailureCode.APPROVAL_DENIED);
            case DEFER ->
                park(new Interaction(
                        call.callId(),
                        Interaction.Kind.APPROVAL,
                        call.callId(),
                        "Allow " + call.name() + " to run?",
                        List.of()));
        };
    }

    private Approval decide(ToolUse call) {
        return run.foreign(
                () -> run.host().decide(new ApprovalRequest(run.turn(), call.callId(), call.name(), call.arguments())));
    }

    private boolean ask(ToolUse call) {
        Interaction question;
        try {
            question = BuiltInTools.question(call);
        } catch (JsonException e) {
            return finish(result(call, ToolStatus.ERROR, String.valueOf(e.getMessage())));
        }
        return park(question);
    }

    private boolean park(Interaction interaction) {
        run.journal()
                .commit(new Payload.InteractionRequired(interaction), new Payload.RunInterrupted(interaction.id()));
        return false;
    }

    private boolean execute(Tool tool, ToolUse call) {
        run.journal().commit(new Payload.ToolStarted(call.callId()));
        return finish(run.foreign(() -> invoke(tool, call)));
    }

    private Payload invoke(Tool tool, ToolUse call) {
        var context = new RunningTool(run, call.callId());
        try {
            return result(
                    call,
                    ToolStatus.OK,
                    requireNonNull(tool.body().run(call.arguments(), context), "the tool's result"));
        } catch (ToolException | JsonException e) {
            return result(call, ToolStatus.ERROR, String.valueOf(e.getMessage()));
        } catch (Throwable e) {
            if (!run.stopped().isCancelled()) {
                LOG.log(Level.WARNING, "Tool " + tool.name() + " threw in call " + call.callId(), e);
            }
            return result(call, ToolStatus.ERROR, "The tool failed.");
        } finally {
            context.markReturned();
        }
    }

    private boolean finish(Payload result) {
        run.journal().commit(result);
        return true;
    }

    private static Payload result(ToolUse call, ToolStatus status, String output) {
        try {
            return new Payload.ToolResult(call.callId(), status, Sizes.requireMessage("tool's result", output));
        } catch (RejectedException e) {
            return new Payload.ToolResult(call.callId(), ToolStatus.ERROR, "The tool ran, but " + e.getMessage() + ".");
        }
    }
}
