package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.SubjectKind;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.TurnResemblance;
import dev.turnproof.tck.internal.runtime.conversation.Breach;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Conversations with a runtime, as the explorer needs to know them. */
final class ConversationKind implements SubjectKind<Integer, ConversationCall, Observation> {
    private final Trial trial;
    private final ConversationSpec spec;

    ConversationKind(Trial trial, ConversationSpec spec) {
        this.trial = trial;
        this.spec = spec;
    }

    @Override
    public Spec<Integer, ConversationCall, Observation> spec() {
        return spec;
    }

    @Override
    public Driver<ConversationCall, Observation> driver() {
        return new ConversationDriver(trial);
    }

    @Override
    public Wording<ConversationCall, Observation> wording() {
        return new Wording<>() {
            @Override
            public String call(ConversationCall call) {
                String does = switch (call.verb()) {
                    case SEND ->
                        "send " + call.turn()
                                + (call.requestId().isEmpty() ? "" : " as " + Show.text(call.requestId()));
                    case ANSWER ->
                        "answer " + Show.text(String.valueOf(call.answer().text()));
                    case FOLLOW -> "read on in the events";
                    default -> call.verb().name().toLowerCase(Locale.ROOT);
                };
                return switch (call.actor()) {
                            case OWNER -> "";
                            case STRANGER -> "a stranger: ";
                            case LOOKALIKE_IN_CASE -> "a stranger, whose scope differs only in letter case: ";
                            case LOOKALIKE_IN_PUNCTUATION -> "a stranger, whose scope differs only in punctuation: ";
                            case NEIGHBOUR -> "a stranger, in their own session: ";
                        }
                        + does
                        + (call.stale() ? ", to the question before" : "");
            }

            @Override
            public String reply(ConversationCall call, Observation reply) {
                return reply.words();
            }

            @Override
            public String area(ConversationCall call) {
                return TurnResemblance.GENERATED;
            }

            @Override
            public String verb(ConversationCall call) {
                return call.verb().toString();
            }

            @Override
            public String scope(ConversationCall call) {
                return "session " + call.session();
            }
        };
    }

    @Override
    public ConversationCall renamed(ConversationCall call, BinaryOperator<String> exchange) {
        return call.requestId().isEmpty() ? call : call.under(exchange.apply("request id", call.requestId()));
    }

    @Override
    public JsonObject encode(ConversationCall planned) {
        return planned.toJson();
    }

    @Override
    public ConversationCall decode(JsonObject saved) {
        return ConversationCall.fromJson(saved);
    }

    @Override
    public void makePlain(Experiments<ConversationCall> experiments) {
        new ConversationSimplifier(experiments, SpoiledIngredients.of(trial)).run();
    }

    @Override
    public List<Family> families(Shrunk<ConversationCall, Observation> shrunk) {
        Optional<Breach> found = breachOf(shrunk.failure());
        if (found.isEmpty()) {
            // A call hung or threw, and the judge has seen nothing else go wrong.
            return List.of(Family.TERMINAL);
        }
        boolean overlaps = shrunk.failure().dependsOnTiming()
                || shrunk.failure().history().stream()
                        .flatMap(played -> played.operations().stream())
                        .anyMatch(made -> made.call().stale());
        Family inContext = found.flatMap(
                        breach -> breach.diagnosed(trial.rule().family()).diagnosis())
                .map(Diagnosis::family)
                .orElse(found.get().family());
        return List.of(overlaps ? Family.REVISION : inContext);
    }

    @Override
    public Optional<String> summary(Failure<ConversationCall, Observation> failure) {
        return breachOf(failure).map(Breach::summary);
    }

    @Override
    public Optional<String> story(Shrunk<ConversationCall, Observation> shrunk, Family family, String title) {
        // A story cannot say how its stranger's scope is spelled.
        boolean hasALookalike = shrunk.failure().plan().stream()
                .flatMap(move -> move.calls().stream())
                .anyMatch(call -> call.actor().isLookalike());
        return shrunk.failure().dependsOnTiming() || hasALookalike
                ? Optional.empty()
                : Optional.of(new StoryWriter(shrunk.failure().history()).write(family, title));
    }

    private Optional<Breach> breachOf(Failure<ConversationCall, Observation> failure) {
        return Optional.ofNullable(failure.culprit().reply()).flatMap(spec::breach);
    }
}
