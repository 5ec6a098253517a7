package dev.turnproof.engine.internal.loop;

import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.internal.config.Lists;
import dev.turnproof.engine.internal.log.Fact;
import dev.turnproof.engine.internal.log.Facts;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;

/** Runs a turn from its checkpoint until it ends or parks. All its state is the fold, so resuming is no special case. */
public final class TurnLoop {
    private static final System.Logger LOG = System.getLogger(TurnLoop.class.getName());

    private final Execution run;
    private final Journal journal;
    private final TurnFold fold;

    public TurnLoop(Execution run) {
        this.run = run;
        this.journal = run.journal();
        this.fold = run.fold();
    }

    /** @throws java.util.concurrent.CancellationException if the run was stopped first */
    public void run() {
        try {
            loop();
        } catch (TurnFailure e) {
            journal.end(Payload.RunFailed.of(e.code()));
        } catch (RuntimeException e) {
            run.stopped().throwIfCancelled();
            LOG.log(Level.ERROR, "Run " + journal.log().runId() + " failed", e);
            journal.end(Payload.RunFailed.of(FailureCode.UNKNOWN));
        }
    }

    private void loop() {
        Toolbox toolbox = run.foreign(() -> Toolbox.assemble(run.settings(), run.turn()));
        var calls = new ToolCalls(run, toolbox.tools());
        ModelCalls model = null;
        while (!fold.ended()) {
            for (ToolUse call : fold.openCalls()) {
                if (!calls.resolve(call)) {
                    return;
                }
            }
            if (fold.steps() >= run.settings().maxSteps()) {
                throw new TurnFailure(FailureCode.STEP_LIMIT);
            }
            model = model == null ? new ModelCalls(run) : model;
            step(model, toolbox);
        }
    }

    private void step(ModelCalls model, Toolbox toolbox) {
        var compactor = new Compactor(run, model, toolbox.tokens());
        if (fold.steps() == 0) {
            compactor.compactIfNeeded();
        }
        var text = new ReplyText(journal);
        ModelReply reply;
        try {
            reply = generate(model, toolbox, text);
        } catch (TurnFailure e) {
            if (e.code() != FailureCode.CONTEXT_WINDOW || text.begun() || !compactor.compactAfterOverflow()) {
                throw e;
            }
            reply = generate(model, toolbox, text);
        }
        text.complete(reply.message());
        commit(reply);
    }

    private ModelReply generate(ModelCalls model, Toolbox toolbox, ReplyText text) {
        var messages = new ArrayList<>(toolbox.system());
        messages.addAll(run.earlierHistory());
        messages.addAll(fold.history());
        return model.generate(ModelRequest.Purpose.TURN, messages, toolbox.specs(), text);
    }

    private void commit(ModelReply reply) {
        if (reply.finishReason().isCutOff()) {
            var ending = new Fact(Payload.RunFailed.of(ModelCalls.whyCutOff(reply)), Facts.usage(reply));
            journal.commit(firstSeq -> fold.ending(ending));
            return;
        }
        List<Fact> ending =
                reply.message().toolCalls().isEmpty() ? List.of(Fact.of(new Payload.RunCompleted())) : List.of();
        journal.commit(firstSeq -> Lists.join(Facts.reply(journal.log().runId(), firstSeq, reply), ending));
    }
}
