package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Reduction;
import dev.turnproof.tck.internal.explorer.shrink.TextShrinker;
import dev.turnproof.tck.internal.runtime.script.StreamShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes each ingredient of a failing conversation plain, and notes as a need what it cannot. */
record ConversationSimplifier(Experiments<ConversationCall> experiments, SpoiledIngredients spoiled) {
    void run() {
        experiments.keep(call -> call.under(""));
        // What goes wrong within a stranger's own session has crossed no scope.
        experiments.keep(call -> call.by(ConversationCall.Actor.OWNER));
        if (experiments.calls().stream().anyMatch(call -> call.actor().isLookalike())
                && !experiments.keep(
                        call -> call.actor().isLookalike() ? call.by(ConversationCall.Actor.STRANGER) : call)) {
            need(Need.Sort.SCOPES, "two scopes that are spelled nearly alike");
        }
        if (!experiments.keep(call -> call.with(call.turn().reusingIds(false)))) {
            need(ConversationIngredients.REUSED_CALL_IDS, true, "a call id that comes again");
        }
        if (!experiments.keep(call -> call.with(call.turn().withShape(StreamShape.PLAIN)))) {
            plans().map(TurnPlan::shape)
                    .filter(shape -> shape != StreamShape.PLAIN)
                    .distinct()
                    .forEach(shape -> need(ConversationIngredients.SHAPE, shape, "the stream shape " + shape));
        }
        if (!experiments.keep(call -> call.with(call.turn().withText("")))) {
            String text = plans().map(TurnPlan::text)
                    .max(Comparator.comparing(String::length))
                    .orElseThrow();
            new TextShrinker(experiments)
                    .shrink(
                            text,
                            other -> experiments.keep(call -> call.turn().text().isEmpty()
                                    ? call
                                    : call.with(call.turn().withText(other))));
        }
        experiments.keep(call -> call.with(call.turn()
                .withReplies(call.turn().replies().stream()
                        .map(reply -> reply.speaking(false))
                        .toList())));
        plans().map(TurnPlan::number).distinct().toList().forEach(this::simplify);
        noteWhatIsLeft();
    }

    private void need(Ingredient<?> ingredient, Object value, String words) {
        need(Need.Sort.OPTION, words);
        if (experiments.hasTime()) {
            spoiled.add(ingredient, value);
        }
    }

    private void simplify(int number) {
        if (keep(number, List.of(PlannedReply.TEXT))) {
            return;
        }
        Reduction.fewest(replies(number), some -> keep(number, some));
        for (int step = 0; step < replies(number).size(); step++) {
            int at = step;
            keep(number, at, reply -> reply.with(PlannedReply.Mishap.NONE));
            keep(number, at, reply -> reply.held(PlannedReply.Held.NOWHERE));
            Reduction.fewest(replies(number).get(at).calls(), some -> keep(number, at, reply -> reply.withCalls(some)));
        }
    }

    private void noteWhatIsLeft() {
        List<PlannedReply> replies =
                plans().flatMap(turn -> turn.replies().stream()).toList();
        replies.stream()
                .map(PlannedReply::mishap)
                .filter(mishap -> mishap != PlannedReply.Mishap.NONE)
                .forEach(mishap -> need(ConversationIngredients.MISHAP, mishap, mishap.toString()));
        replies.stream()
                .flatMap(reply -> reply.calls().stream())
                .sorted()
                .forEach(tool -> need(Need.Sort.OPTION, "a call of " + tool.toolName()));
        if (replies.stream().anyMatch(reply -> reply.calls().size() > 1)) {
            need(Need.Sort.OPTION, "several calls in one reply");
        }
        if (replies.stream().anyMatch(reply -> reply.held() != PlannedReply.Held.NOWHERE)) {
            need(Need.Sort.OPTION, "a turn that is still running");
        }
        if (experiments.calls().stream().anyMatch(ConversationCall::stale)) {
            need(Need.Sort.OPTION, "an answer to an earlier question");
        }
        if (experiments.calls().stream().anyMatch(call -> call.actor() != ConversationCall.Actor.OWNER)) {
            need(Need.Sort.SCOPES, "a stranger");
        }
    }

    private void need(Need.Sort sort, String words) {
        experiments.need(new Need(sort, words));
    }

    private Stream<TurnPlan> plans() {
        return experiments.calls().stream()
                .filter(call -> call.verb() == ConversationCall.Verb.SEND)
                .map(ConversationCall::turn);
    }

    private List<PlannedReply> replies(int number) {
        return plans().filter(turn -> turn.number() == number)
                .findFirst()
                .map(TurnPlan::replies)
                .orElse(List.of());
    }

    private boolean keep(int number, int step, UnaryOperator<PlannedReply> change) {
        var changed = new ArrayList<>(replies(number));
        changed.set(step, change.apply(changed.get(step)));
        return keep(number, changed);
    }

    private boolean keep(int number, List<PlannedReply> replies) {
        return experiments.keep(
                call -> call.turn().number() == number ? call.with(call.turn().withReplies(replies)) : call);
    }
}
