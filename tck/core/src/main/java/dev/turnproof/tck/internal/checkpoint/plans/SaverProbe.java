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
import dev.turnproof.tck.internal.explorer.Explorer;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A rule's hold on a saver. Every reply is judged by the spec. When the rule ends, each thread that it wrote is read back
 * once more, and released.
 */
public final class SaverProbe {
    private static final int LETTERS = 26;

    private final Explorer<List<SavedCheckpoint>, SaverCall, SaverReply> explorer;
    private final Execution<List<SavedCheckpoint>, SaverCall, SaverReply> execution;
    private final Scope scope;
    private Via via = Via.FIRST;
    private int threads;

    public SaverProbe(Trial trial) {
        this(new Explorer<>(trial, new SaverKind(trial)), null);
        trial.afterRule(() -> execution.readBack(via, false));
    }

    private SaverProbe(
            Explorer<List<SavedCheckpoint>, SaverCall, SaverReply> explorer,
            @Nullable Execution<List<SavedCheckpoint>, SaverCall, SaverReply> execution) {
        this.explorer = explorer;
        this.execution = execution == null ? explorer.begin() : execution;
        this.scope = explorer.trial().newScope();
    }

    public Trial trial() {
        return explorer.trial();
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
        execution.play(Move.sends(via, calls));
    }

    /** Whether the saver took the write, where the spec lets it refuse. */
    public boolean accepts(SaverCall write) {
        return !(execution.send(via, write) instanceof SaverReply.Threw);
    }

    void together(List<Lane<SaverCall>> lanes, @Nullable Disruption disruption) {
        execution.play(new Move.Overlap<>(lanes, Optional.ofNullable(disruption)));
    }

    public void disrupt(Disruption disruption) {
        execution.play(new Move.Disrupt<>(disruption));
    }

    void pass(Interlude interlude) {
        via = interlude.<SaverCall>happen(via, execution::play);
    }

    /** Not applicable without the capability, and not tried again once this disruption has led to a hang. */
    public void require(Capability capability, Disruption.Kind disruption) {
        trial().require(capability);
        explorer.requireNoHangAfter(disruption);
    }

    /** Reads every thread that was written. */
    public void readBack() {
        execution.readBack(via, true);
    }

    /** Reads every thread, and again after a restart where there can be one, which no cache can help. */
    public void readBackTwice() {
        readBack();
        if (trial().claims().has(Capability.DURABLE)) {
            disrupt(Disruption.RESTART);
            via(Via.FIRST).readBack();
        }
    }

    /** Plays one of a rule's cases from nothing. */
    public void afresh(Consumer<SaverProbe> steps) {
        explorer.explore(own -> {
            var fresh = new SaverProbe(explorer, own);
            steps.accept(fresh);
            own.readBack(fresh.via, false);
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
