package dev.turnproof.tck.internal.transcript.state;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.SubjectKind;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.spec.Bindings;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.kind.TranscriptKind;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Sessions with a state, which are reached and worded as their transcripts are. */
record SessionStateKind(TranscriptKind transcripts)
        implements SubjectKind<Map<List<String>, JsonObject>, TranscriptCall, TranscriptReply> {
    @Override
    public SessionStateSpec spec() {
        return new SessionStateSpec();
    }

    @Override
    public Driver<TranscriptCall, TranscriptReply> driver() {
        return transcripts.driver();
    }

    @Override
    public Wording<TranscriptCall, TranscriptReply> wording() {
        return transcripts.wording();
    }

    @Override
    public Bindings<TranscriptCall, TranscriptReply> bindings() {
        return transcripts.bindings();
    }

    /** Users share their app's state, so two of them in a case do not mean that anything has crossed. */
    @Override
    public TranscriptCall renamed(TranscriptCall call, BinaryOperator<String> exchange) {
        List<String> scope = call.key().scope();
        return call.with(new Key(
                List.of(exchange.apply(SCOPE, scope.get(0)), exchange.apply("user", scope.get(1))),
                exchange.apply("id", call.key().id())));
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
        List<String> names = experiments.calls().stream()
                .flatMap(call -> call.entries().stream())
                .flatMap(entry -> entry.message().metadata().fields().keySet().stream())
                .distinct()
                .toList();
        for (String name : names) {
            String prefix = name.substring(0, name.indexOf(':') + 1);
            experiments.keepOrNeed(
                    call -> call.withEach(entry -> entry.withMessage(entry.message()
                            .withMetadata(entry.message().metadata().without(name)))),
                    new Need(Need.Sort.VALUE, prefix.isEmpty() ? "a session's own state" : "state under " + prefix));
        }
    }

    @Override
    public List<Family> families(Shrunk<TranscriptCall, TranscriptReply> shrunk) {
        boolean stale = shrunk.failure().dependsOnTiming()
                || shrunk.failure().plan().stream()
                        .flatMap(move -> move.calls().stream())
                        .anyMatch(call -> call.action() == Action.HOLD);
        return List.of(stale ? Family.REVISION : Family.HISTORY);
    }
}
