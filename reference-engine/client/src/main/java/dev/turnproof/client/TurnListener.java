package dev.turnproof.client;

import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.RunEvent;

/** Hears of each event of a turn once and in order, on the thread that follows it. */
@FunctionalInterface
public interface TurnListener {

    /** @param view the turn with this event applied */
    void onEvent(RunEvent event, ActiveTurn view);
}
