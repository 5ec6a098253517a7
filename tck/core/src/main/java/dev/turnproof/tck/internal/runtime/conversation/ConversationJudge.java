package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.rule.Family;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Holds a conversation to the six invariants, fact by fact, and allows every {@link DesignChoice}. It goes by what the
 * model was sent, what the tools ran, what callers were told, and what is stored and replayed.
 */
public final class ConversationJudge {
    final ConversationState state = new ConversationState();
    final boolean storesOutcomes;
    private final boolean isTheEngine;
    private final Set<DesignChoice> choices = EnumSet.noneOf(DesignChoice.class);
    private final HistoryJudge histories = new HistoryJudge(this);
    private final TurnJudge turns = new TurnJudge(this, histories);
    private final RecordJudge records = new RecordJudge(this, histories);

    /** @param isTheEngine whether only the reference engine's own choices are allowed */
    public ConversationJudge(boolean storesOutcomes, boolean isTheEngine) {
        this.storesOutcomes = storesOutcomes;
        this.isTheEngine = isTheEngine;
    }

    /** @throws Breach if the fact cannot follow those before it */
    public void accept(Fact fact) {
        state.add(fact);
        try {
            check(fact);
        } catch (Breach breach) {
            throw breach.under(Circumstance.in(state));
        }
    }

    private void check(Fact fact) {
        if (fact instanceof Fact.ModelAsked asked) {
            Optional.ofNullable(state.exchanges.get(state.now()))
                    .ifPresentOrElse(
                            turns::checkRequest,
                            () -> Dialogue.expectPaired("a request to the model", asked.messages()));
        } else if (fact instanceof Fact.ToolBegan) {
            Optional.ofNullable(state.toolRuns.get(state.now())).ifPresent(turns::checkRun);
        } else if (fact instanceof Fact.Told told) {
            turns.checkTold(told);
        } else if (fact instanceof Fact.Stored stored) {
            records.checkStored(stored);
        } else if (fact instanceof Fact.Replayed replayed) {
            records.checkEvents(replayed);
        } else if (fact instanceof Fact.Refused refused) {
            checkRefusal(refused);
        }
    }

    private void checkRefusal(Fact.Refused refused) {
        SessionRecord session = state.sessionOf(refused.of());
        Fact asked = state.facts.get(refused.of());
        TurnRecord stopped = state.commandTurns.get(refused.of());
        boolean wasBusy = session.turns.stream().anyMatch(turn -> !turn.replaced && turn.endedAt > refused.of());
        if (stopped != null && !stopped.stopped.isEmpty()) {
            throw new Breach(
                    Family.TERMINAL,
                    MismatchKind.WRONGLY_REFUSED,
                    "a cancel",
                    "a valid cancel failed: " + refused.error());
        }
        if (asked instanceof Fact.DeleteAsked
                && !session.mayRefuse(null)
                && !wasBusy
                && refused.of() == state.now() - 1
                && session.commands.isEmpty()) {
            throw new Breach(
                    Family.HISTORY,
                    MismatchKind.WRONGLY_REFUSED,
                    "a delete",
                    "a valid delete failed: " + refused.error());
        }
        if (asked instanceof Fact.Looked && session.exists && session.deletesUnderWay == 0) {
            throw new Breach(Family.HISTORY, MismatchKind.ERROR, "a read", "a valid read failed: " + refused.error());
        }
    }

    public Set<DesignChoice> choices() {
        return choices;
    }

    /** @throws Breach if the runtime is the reference engine, which chooses otherwise */
    public void saw(DesignChoice choice) {
        if (isTheEngine && !choice.isOfTheEngine()) {
            throw new Breach(
                    Family.HISTORY,
                    MismatchKind.ALTERED,
                    "the engine's record",
                    "over this store the reference engine " + choice + ", which it promises not to do");
        }
        choices.add(choice);
    }

    boolean allows(DesignChoice choice) {
        return !isTheEngine || choice.isOfTheEngine();
    }
}
