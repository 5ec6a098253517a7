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
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Spelling;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.call.TranscriptView;
import dev.turnproof.tck.internal.transcript.framework.DataModelFixture;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.internal.transcript.spec.MessageComparison;
import dev.turnproof.tck.internal.transcript.spec.TranscriptSpec;
import dev.turnproof.tck.internal.transcript.spec.TranscriptState;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** A store of messages by key, as the explorer needs to know it. */
public final class TranscriptKind implements SubjectKind<TranscriptState, TranscriptCall, TranscriptReply> {
    private final Trial trial;
    private final Traits traits;
    private final Scope scope;

    public TranscriptKind(Trial trial) {
        this.trial = trial;
        this.traits = TranscriptView.traits(trial.subject().fixture());
        if (!traits.has(Ability.SAVE) && !traits.has(Ability.APPEND)) {
            throw new CannotRunException("The fixture's traits must offer SAVE or APPEND.");
        }
        this.scope = trial.newScope();
        List<String> known = Stream.concat(everyPart().map(MessagePart::name), Stream.of(SessionStates.NAME))
                .distinct()
                .toList();
        traits.notKept().stream()
                .filter(name -> !known.contains(name))
                .findAny()
                .ifPresent(name -> {
                    throw new CannotRunException(
                            "notKeeping names " + Show.text(name) + ", which " + traits.name() + " does not have. "
                                    + Spelling.suggest(name, known) + "Choose from " + String.join(", ", known) + ".");
                });
    }

    private Optional<FrameworkModel<?>> model() {
        return trial.subject().fixture() instanceof DataModelFixture bridge
                ? Optional.of(bridge.model())
                : Optional.empty();
    }

    private Stream<MessagePart<?>> everyPart() {
        return model().stream().flatMap(model -> model.parts().stream());
    }

    /** The parts of the framework's messages that the store is meant to keep. */
    public List<MessagePart<?>> parts() {
        var named = new HashSet<List<?>>();
        return everyPart()
                .filter(part -> named.add(List.of(part.name(), part.role())))
                .filter(part -> !part.isAmong(traits.notKept()))
                .filter(part -> !part.usesTools() || traits.has(Ability.TOOL_MESSAGES))
                .toList();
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
                traits,
                new MessageComparison(message -> model().orElseThrow().asRead(message)),
                trial.claims().limits().listLag());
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
        return new TranscriptBindings(traits, new HashSet<>(), new HashSet<>(), new HashMap<>());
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
