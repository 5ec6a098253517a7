package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.runtime.conversation.Circumstance;
import dev.turnproof.tck.internal.runtime.stage.KnownFindings;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The values that an earlier finding needs. Later rules leave them out, so that one defect does not hide the next. */
final class SpoiledIngredients implements Subject.Resource {
    private final Set<List<Object>> values = ConcurrentHashMap.newKeySet();

    static SpoiledIngredients of(Trial trial) {
        SpoiledIngredients spoiled =
                trial.subject().shared(SpoiledIngredients.class, SpoiledIngredients.class, SpoiledIngredients::new);
        KnownFindings known = KnownFindings.of(trial);
        if (known.involve(Circumstance.CUT_REPLY)) {
            spoiled.add(ConversationIngredients.MISHAP, PlannedReply.Mishap.CUT_OFF);
        }
        if (known.involve(Circumstance.REUSED_CALL_ID)) {
            spoiled.add(ConversationIngredients.REUSED_CALL_IDS, true);
        }
        if (known.involve(Circumstance.RIVAL_TURNS)) {
            Arrays.stream(TurnPoint.values())
                    .filter(TurnPoint::comesSecond)
                    .forEach(point -> spoiled.add(ConversationIngredients.POINT, point));
        }
        return spoiled;
    }

    /** What later rules do without, for the report. */
    List<String> words() {
        return values.stream()
                .map(value -> value.get(0) + " " + value.get(1))
                .sorted()
                .toList();
    }

    void add(Ingredient<?> ingredient, Object value) {
        values.add(List.of(ingredient.name(), value));
    }

    <T> Ingredient<T> without(Ingredient<T> ingredient) {
        return ingredient.where(value -> !values.contains(List.of(ingredient.name(), value)));
    }

    @Override
    public void close() {}
}
