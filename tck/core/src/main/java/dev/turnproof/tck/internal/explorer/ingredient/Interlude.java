package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What happens to the subject between two parts of a plan. */
public enum Interlude {
    NOTHING("nothing", null),
    RESTART("a restart", Capability.DURABLE),
    OTHER_INSTANCE("another instance", Capability.SHARED),
    KILL("a kill", Capability.KILLABLE);

    public static final Ingredient<Interlude> INGREDIENT = Ingredient.of("interlude", List.of(values()));

    private final String words;
    private final @Nullable Capability needs;

    Interlude(String words, @Nullable Capability needs) {
        this.words = words;
        this.needs = needs;
    }

    /** Those that the subject claims to stand. A JVM is too slow to kill at every step, but at thorough effort. */
    public static Ingredient<Interlude> all(Trial trial) {
        boolean kills = Budgets.isCommand(trial) || trial.effort() == Effort.THOROUGH;
        return INGREDIENT.where(one -> (one.needs == null || trial.claims().has(one.needs)) && (kills || one != KILL));
    }

    /** The instance that calls start on. */
    public Via first() {
        return this == KILL ? Via.CHILD : Via.FIRST;
    }

    /** Lets it happen, and gives the instance that calls go on through. */
    public <C> Via happen(Via sofar, Consumer<Move<C>> play) {
        if (this == RESTART || this == KILL) {
            play.accept(new Move.Disrupt<>(this == KILL ? Disruption.kill(sofar) : Disruption.RESTART));
        }
        return this != OTHER_INSTANCE ? sofar : sofar == Via.FIRST ? Via.SECOND : Via.FIRST;
    }

    @Override
    public String toString() {
        return words;
    }
}
