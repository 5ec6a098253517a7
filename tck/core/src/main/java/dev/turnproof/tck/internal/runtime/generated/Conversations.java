package dev.turnproof.tck.internal.runtime.generated;

import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.COMMAND;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.POINT;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.Explorer;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.run.Refutation;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.conversation.Circumstance;
import dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.Command;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.stage.KnownFindings;
import dev.turnproof.tck.pipe.CommandFixture;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A rule's hold on generated conversations. The rule says which commands to give, and which ingredients to cross. */
public final class Conversations {
    private static final int SESSIONS = 2;

    /** An interlude is slow, so more sessions share it. */
    private static final int SESSIONS_AROUND_AN_INTERLUDE = 12;

    /** A runtime may well run only a few turns at once. */
    private static final int MOST_HELD = 4;

    /** A rule goes on past an earlier rule's finding, in case there is another defect, but not for ever. */
    private static final int MOST_BLOCKED = 3;

    private final Trial trial;
    private final RuntimeProbe probe;
    private final ConversationSpec spec;
    private final SpoiledIngredients spoiled;
    private final Explorer<Integer, ConversationCall, Observation> explorer;
    private final List<Evidence> blocked = new ArrayList<>();
    private volatile boolean disrupts;

    public Conversations(Trial trial) {
        this.trial = trial;
        probe = RuntimeProbe.ofOneCase(trial);
        spec = new ConversationSpec(probe::newJudge);
        spoiled = SpoiledIngredients.of(trial);
        explorer = new Explorer<>(trial, new ConversationKind(trial, spec));
        probe.investigateWith(explorer, () -> disrupts);
        trial.afterRule(() -> blocked.stream().findFirst().ifPresent(known -> {
            throw new Violation(known);
        }));
    }

    /** For what the runtime claims. */
    public RuntimeProbe runtime() {
        return probe;
    }

    /**
     * Gives each command at each point of a turn, and crosses the other ingredients meanwhile.
     *
     * @param interlude comes before the command, and in every other conversation also once the turns have ended
     */
    public void atEveryPoint(Interlude interlude, List<Command> commands, Ingredient<?>... others) {
        var situations = new ArrayList<Mix>();
        for (TurnPoint point : fitted(POINT).values()) {
            for (Command command : fitted(COMMAND.taking(commands)).values()) {
                // An orderly close may wait for a running turn.
                if ((interlude != Interlude.RESTART || !point.isHeld())
                        && (point.pauses() || (command != Command.APPROVE && command != Command.DENY))) {
                    situations.add(Mix.PLAIN.with(POINT, point).with(COMMAND, command));
                }
            }
        }
        Collections.shuffle(situations, trial.random());
        Crossing crossing =
                Crossing.repeated(trial, Budgets.conversation(trial, situations.size()), "session", fitted(others));
        var sessions = new AtomicInteger();
        int played = play(
                interlude,
                () -> crossing.next().map(mix -> {
                    Mix situation = situations.get(sessions.getAndIncrement() % situations.size());
                    return mix.with(POINT, situation.get(POINT)).with(COMMAND, situation.get(COMMAND));
                }));
        trial.tried(
                interlude.name(),
                Show.count(played, "conversation") + (interlude == Interlude.NOTHING ? "" : " with " + interlude)
                        + " that cover " + Math.min(sessions.get(), situations.size()) + " of " + situations.size()
                        + " pairs of a point and a command",
                situations.stream()
                        .skip(sessions.get())
                        .map(left -> left.get(COMMAND) + " " + left.get(POINT))
                        .toList());
    }

    /** For a mix that is too slow to play more than once. */
    public void once(Ingredient<?>... ingredients) {
        play(
                Interlude.NOTHING,
                Crossing.once(trial, new Rounds(1, 1, Duration.ZERO), "session", fitted(ingredients))::next);
    }

    /** One short conversation for each stranger whose scope is easily taken for the owner's. */
    public void withLookalikes() {
        for (ConversationCall.Actor stranger : ConversationIngredients.STRANGER.values()) {
            if (stranger.isLookalike()) {
                var mixes = new ArrayDeque<>(List.of(Mix.PLAIN
                        .with(ConversationIngredients.NOISE, ConversationIngredients.Noise.STRANGERS)
                        .with(ConversationIngredients.STRANGER, stranger)));
                play(Interlude.NOTHING, () -> Optional.ofNullable(mixes.poll()));
            }
        }
    }

    private List<Ingredient<?>> fitted(Ingredient<?>... ingredients) {
        return Arrays.stream(ingredients)
                .<Ingredient<?>>map(this::fitted)
                .filter(ingredient -> !ingredient.values().isEmpty())
                .toList();
    }

    private <T> Ingredient<T> fitted(Ingredient<T> ingredient) {
        return spoiled.without(ConversationIngredients.fitted(ingredient, probe));
    }

    private int play(Interlude interlude, Supplier<Optional<Mix>> sessions) {
        disrupts = interlude != Interlude.NOTHING;
        int played = 0;
        for (List<Mix> mixes = deal(sessions, interlude); !mixes.isEmpty(); mixes = deal(sessions, interlude)) {
            List<Mix> dealt = mixes;
            Interlude afterwards = played++ % 2 == 1 ? Interlude.NOTHING : afterwards(interlude);
            explorer.explore(execution -> {
                try {
                    new GeneratedConversation(execution, trial.random()).play(probe, dealt, interlude, afterwards);
                } catch (Refutation refuted) {
                    blocked.add(knownFindingIn(refuted.failure()).orElseThrow(() -> refuted));
                }
            });
            if (blocked.size() == MOST_BLOCKED) {
                throw new Violation(blocked.get(0));
            }
        }
        probe.report(spec.choices());
        var avoided = new ArrayList<>(spoiled.words());
        if (KnownFindings.of(trial).involve(Circumstance.ANSWERS_AT_ONCE)) {
            avoided.add(Circumstance.ANSWERS_AT_ONCE.toString());
        }
        if (!avoided.isEmpty()) {
            trial.tried("avoided", "it went round an earlier finding", avoided);
        }
        return played;
    }

    private Optional<Evidence> knownFindingIn(Failure<ConversationCall, Observation> failure) {
        return Optional.ofNullable(failure.culprit().reply())
                .flatMap(spec::breach)
                .flatMap(breach -> KnownFindings.of(trial).explain(trial, breach));
    }

    private Interlude afterwards(Interlude atThePoint) {
        if (atThePoint == Interlude.NOTHING) {
            return probe.has(Capability.SHARED) ? Interlude.OTHER_INSTANCE : Interlude.NOTHING;
        }
        return atThePoint == Interlude.KILL && !(trial.subject().fixture() instanceof CommandFixture)
                ? Interlude.NOTHING
                : atThePoint;
    }

    private static List<Mix> deal(Supplier<Optional<Mix>> sessions, Interlude interlude) {
        var mixes = new ArrayList<Mix>();
        while (mixes.size() < (interlude == Interlude.NOTHING ? SESSIONS : SESSIONS_AROUND_AN_INTERLUDE)
                && mixes.stream().filter(mix -> mix.get(POINT).isHeld()).count() < MOST_HELD) {
            Optional<Mix> next = sessions.get();
            if (next.isEmpty()) {
                break;
            }
            mixes.add(next.get());
        }
        return mixes;
    }
}
