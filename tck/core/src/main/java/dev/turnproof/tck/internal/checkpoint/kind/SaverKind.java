package dev.turnproof.tck.internal.checkpoint.kind;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.call.SaverReply;
import dev.turnproof.tck.internal.checkpoint.call.ThreadKey;
import dev.turnproof.tck.internal.explorer.SubjectKind;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Names;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.shrink.ValueShrinker;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Checkpoint savers, as the explorer needs to know them. */
public record SaverKind(Trial trial) implements SubjectKind<List<SavedCheckpoint>, SaverCall, SaverReply> {
    private static final Map<String, String> TYPED_FIELDS =
            Map.of("bytes", "a byte array", "long", "a long that would fit an int");

    @Override
    public Spec<List<SavedCheckpoint>, SaverCall, SaverReply> spec() {
        return new SaverSpec(trial.claims().limits());
    }

    @Override
    public Driver<SaverCall, SaverReply> driver() {
        return new SaverDriver(trial);
    }

    @Override
    public Wording<SaverCall, SaverReply> wording() {
        return new SaverWording();
    }

    @Override
    public SaverCall renamed(SaverCall call, BinaryOperator<String> exchange) {
        ThreadKey thread = call.thread();
        return call.on(new ThreadKey(
                new Scope(exchange.apply(Names.SCOPE, thread.scope().id())),
                exchange.apply("thread id", thread.stem()) + thread.suffix(),
                thread.letter()));
    }

    @Override
    public JsonObject encode(SaverCall planned) {
        return planned.toJson();
    }

    @Override
    public SaverCall decode(JsonObject saved) {
        return SaverCall.fromJson(saved);
    }

    @Override
    public void makePlain(Experiments<SaverCall> experiments) {
        experiments.keepOrNeed(
                SaverKind::withoutSuffix,
                new Need(Need.Sort.NAMES, "an id with a suffix", "a thread id with the suffix of a released thread"));
        experiments.keepOrNeed(
                call -> call.changing(own -> SaverCall.plain(own.id()).withState(own.state())),
                new Need(Need.Sort.VALUE, "particular names of nodes"));
        if (experiments.keep(call ->
                call.changing(own -> own.withState(SaverCall.plain(own.id()).state())))) {
            return;
        }
        for (int place = 0; place < experiments.calls().size(); place++) {
            int at = place;
            SavedCheckpoint checkpoint = experiments.calls().get(place).checkpoint();
            if (checkpoint != null) {
                new ValueShrinker(experiments)
                        .record(
                                checkpoint.state(),
                                SaverCall.plain(checkpoint.id()).state(),
                                field -> Optional.ofNullable(TYPED_FIELDS.get(field))
                                        .map(words -> new Need(Need.Sort.VALUE, words)),
                                state -> experiments.keep(at, call -> call.changing(own -> own.withState(state))));
            }
        }
    }

    private static SaverCall withoutSuffix(SaverCall call) {
        ThreadKey thread = call.thread();
        return thread.suffix().isEmpty()
                ? call
                : call.on(new ThreadKey(thread.scope(), thread.letter() + thread.stem(), thread.letter()));
    }

    @Override
    public List<Family> families(Shrunk<SaverCall, SaverReply> shrunk) {
        if (shrunk.failure().dependsOnTiming()) {
            return List.of(Family.REVISION);
        }
        long writers = shrunk.failure().history().stream()
                .flatMap(played -> played.operations().stream())
                .filter(made -> made.call().writes())
                .map(made -> made.via())
                .distinct()
                .count();
        return writers > 1 ? List.of(Family.REVISION, Family.HISTORY) : List.of(Family.HISTORY);
    }
}
