package dev.turnproof.tck.internal.checkpoint.plans;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.checkpoint.CheckpointFixture;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.call.SaverReply;
import dev.turnproof.tck.internal.checkpoint.call.ThreadKey;
import dev.turnproof.tck.internal.checkpoint.kind.SaverKind;
import dev.turnproof.tck.internal.explorer.CaseSteps;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A rule's hold on a saver. Every reply is judged by the spec. When the rule ends, each thread that it wrote is read back
 * once more, and released.
 */
public final class SaverProbe {
    private static final int LETTERS = 26;

    private final CaseSteps<List<SavedCheckpoint>, SaverCall, SaverReply> steps;
    private final Scope scope;
    private Via via = Via.FIRST;
    private int threads;

    public SaverProbe(Trial trial) {
        this(CaseSteps.ofRule(trial, new SaverKind(trial)));
        trial.afterRule(() -> steps.execution().readBack(via, false));
    }

    private SaverProbe(CaseSteps<List<SavedCheckpoint>, SaverCall, SaverReply> steps) {
        this.steps = steps;
        this.scope = trial().newScope();
    }

    public Trial trial() {
        return steps.explorer().trial();
    }

    public CaseSteps<List<SavedCheckpoint>, SaverCall, SaverReply> steps() {
        return steps;
    }

    public DeclaredLimits limits() {
        return trial().claims().limits();
    }

    /** An ordinary id that nobody has used. */
    public String newId() {
        return limits().id(trial().subject().uniqueName());
    }

    public ThreadCalls thread() {
        return thread(newId());
    }

    public ThreadCalls thread(String threadId) {
        return thread(scope, threadId);
    }

    public ThreadCalls thread(Scope tenant, String threadId) {
        int number = threads++;
        return new ThreadCalls(new ThreadKey(
                tenant, threadId, Character.toString('a' + number % LETTERS).repeat(1 + number / LETTERS)));
    }

    public boolean hasTenants() {
        return ((CheckpointFixture) trial().subject().fixture()).hasTenants();
    }

    public void requireTenants() {
        if (!hasTenants()) {
            throw Undecided.notApplicable("the saver has no tenants");
        }
    }

    /** Sends the later calls through this instance. */
    public SaverProbe via(Via other) {
        via = other;
        return this;
    }

    public void play(SaverCall... calls) {
        play(List.of(calls));
    }

    public void play(List<SaverCall> calls) {
        steps.execution().play(Move.sends(via, calls));
    }

    /** Whether the saver took the write, where the spec lets it refuse. */
    public boolean accepts(SaverCall write) {
        return steps.execution().send(via, write).error() == null;
    }

    void pass(Interlude interlude) {
        via = interlude.<SaverCall>happen(via, steps.execution()::play);
    }

    /** Reads every thread that was written. */
    public void readBack() {
        steps.execution().readBack(via, true);
    }

    /** Reads every thread, and again after a restart where there can be one, which no cache can help. */
    public void readBackTwice() {
        readBack();
        if (trial().claims().has(Capability.DURABLE)) {
            steps.disrupt(Disruption.RESTART);
            via(Via.FIRST).readBack();
        }
    }

    /** Plays one of a rule's cases from nothing. */
    public void afresh(Consumer<SaverProbe> moves) {
        steps.afresh(own -> {
            var fresh = new SaverProbe(own);
            moves.accept(fresh);
            own.execution().readBack(fresh.via, false);
        });
    }

    /** The sizes of a state that are within the saver's limit. */
    public Ingredient<Thresholds.Size> sizes(Thresholds.Size... sizes) {
        return Thresholds.sizes(trial(), limits().recordBytes() * 3 / 4, sizes);
    }

    /** Gives a write a state of this size. */
    public UnaryOperator<SaverCall> filling(Thresholds.Size size) {
        return call -> size.equals(Thresholds.SMALL) || call.checkpoint() == null
                ? call
                : call.changing(own ->
                        own.withState(own.state().with("bulk", Texts.plain(size.bytes(), trial().random()))));
    }
}
