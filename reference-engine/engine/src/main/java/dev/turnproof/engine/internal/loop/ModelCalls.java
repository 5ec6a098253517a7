package dev.turnproof.engine.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.model.ToolSpec;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run's access to its model, with the settings that the turn began with. Every failure becomes a code. */
final class ModelCalls {
    private static final System.Logger LOG = System.getLogger(ModelCalls.class.getName());

    private final Execution run;
    private final String name;
    private final @Nullable String effort;
    private final @Nullable Credential credential;

    ModelCalls(Execution run) {
        this.run = run;
        ModelSettings pinned = run.fold().settings().or(run.settings().defaults());
        this.name = requireNonNull(pinned.model());
        this.effort = pinned.reasoningEffort();
        this.credential = credential(run, name);
    }

    int contextWindow() {
        int configured = run.settings().contextWindow();
        return configured > 0 ? configured : run.settings().model().contextWindow(name);
    }

    ModelReply generate(
            ModelRequest.Purpose purpose, List<Message> messages, List<ToolSpec> tools, Consumer<String> deltas) {
        var request = new ModelRequest(purpose, name, messages, tools, effort, credential);
        ModelReply reply;
        try {
            reply = run.foreign(() -> requireNonNull(run.settings().model().generate(request, deltas, run.stopped())));
        } catch (TurnFailure e) {
            throw e;
        } catch (ModelException e) {
            log(e.failure() + ": " + e.detail());
            throw new TurnFailure(e.failure().code());
        } catch (RuntimeException e) {
            run.stopped().throwIfCancelled();
            log(e + " at " + Arrays.stream(e.getStackTrace()).limit(5).toList());
            throw new TurnFailure(FailureCode.UNKNOWN);
        }
        Message message = reply.message();
        if (!reply.finishReason().isCutOff()
                && message.text().isEmpty()
                && message.toolCalls().isEmpty()) {
            throw new TurnFailure(FailureCode.EMPTY_RESPONSE);
        }
        return reply;
    }

    static FailureCode whyCutOff(ModelReply reply) {
        return reply.finishReason() == FinishReason.LENGTH ? FailureCode.TOKEN_LIMIT : FailureCode.CONTENT_FILTER;
    }

    private void log(String detail) {
        boolean secret = credential != null && !credential.secret().isEmpty();
        LOG.log(
                Level.WARNING,
                "The model failed in run {0}: {1}",
                run.journal().log().runId(),
                secret ? detail.replace(requireNonNull(credential).secret(), "[hidden]") : detail);
    }

    private static @Nullable Credential credential(Execution run, String name) {
        try {
            return run.foreign(() ->
                            run.settings().credentials().credential(run.turn().scope(), name))
                    .map(Credential::new)
                    .orElse(null);
        } catch (RuntimeException e) {
            run.stopped().throwIfCancelled();
            LOG.log(Level.WARNING, "The credential source threw", e);
            throw new TurnFailure(FailureCode.AUTHENTICATION);
        }
    }
}
