package dev.turnproof.tck.internal.transcript.kind;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.SubjectKind;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.spec.Bindings;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.call.TranscriptView;
import dev.turnproof.tck.internal.transcript.spec.MessageComparison;
import dev.turnproof.tck.internal.transcript.spec.TranscriptSpec;
import dev.turnproof.tck.internal.transcript.spec.TranscriptState;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;

/** A store of messages by key, as the explorer needs to know it. */
public final class TranscriptKind implements SubjectKind<TranscriptState, TranscriptCall, TranscriptReply> {
    private final Trial trial;
    private final Traits traits;
    private final Scope scope;

    public TranscriptKind(Trial trial) {
        this.trial = trial;
        this.traits = TranscriptView.fixture(trial.subject().fixture()).traits();
        if (!traits.has(Ability.SAVE) && !traits.has(Ability.APPEND)) {
            throw new CannotRunException("The fixture's traits must offer SAVE or APPEND.");
        }
        this.scope = trial.newScope();
    }

    public Traits traits() {
        return traits;
    }

    /** The rule's own. */
    public Scope scope() {
        return scope;
    }

    @Override
    public TranscriptSpec spec() {
        return new TranscriptSpec(
                traits, new MessageComparison(), trial.claims().limits().listLag());
    }

    @Override
    public Driver<TranscriptCall, TranscriptReply> driver() {
        return new TranscriptDriver(trial, scope);
    }

    @Override
    public Wording<TranscriptCall, TranscriptReply> wording() {
        return new TranscriptWording(traits);
    }

    @Override
    public Bindings<TranscriptCall, TranscriptReply> bindings() {
        return new TranscriptBindings(traits.has(Ability.CREATE));
    }

    @Override
    public TranscriptCall renamed(TranscriptCall call, BinaryOperator<String> exchange) {
        return call.with(new Key(
                call.key().scope().stream()
                        .map(part -> exchange.apply(SCOPE, part))
                        .toList(),
                call.action() == Action.LIST
                        ? ""
                        : exchange.apply("id", call.key().id())));
    }

    @Override
    public JsonObject encode(TranscriptCall planned) {
        return planned.toJson();
    }

    @Override
    public TranscriptCall decode(JsonObject saved) {
        return TranscriptCall.fromJson(saved);
    }

    @Override
    public void makePlain(Experiments<TranscriptCall> experiments) {
        new PlainTranscripts(traits, experiments).makePlain();
    }

    @Override
    public List<Family> families(Shrunk<TranscriptCall, TranscriptReply> shrunk) {
        Failure<TranscriptCall, TranscriptReply> failure = shrunk.failure();
        if (failure.culprit().call().action() == Action.LIST) {
            return List.of(Family.CATALOG);
        }
        List<Action> actions = failure.plan().stream()
                .flatMap(move -> move.calls().stream())
                .map(TranscriptCall::action)
                .toList();
        boolean stale = failure.dependsOnTiming()
                || failure.mismatch().kind() == MismatchKind.WRONGLY_ACCEPTED
                || actions.contains(Action.HOLD)
                || (Collections.frequency(actions, Action.CREATE) > 1 && !actions.contains(Action.DELETE));
        if (stale) {
            return List.of(Family.REVISION);
        }
        return actions.contains(Action.SAVE_IF) ? List.of(Family.HISTORY, Family.REVISION) : List.of(Family.HISTORY);
    }
}
