package dev.turnproof.selftest.projection;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.ProjectionContract;
import dev.turnproof.tck.projection.Projector;
import dev.turnproof.tck.projection.ViewField;
import java.util.Set;

/** The example in docs/projection.md. */
class TextOnlyReducerTest implements ProjectionContract {
    @Override
    public Projector open() {
        return Projector.of(
                ActiveTurn.EMPTY,
                (turn, event) -> Reducer.reduce(turn, RunEvent.parse(event)).state(),
                turn -> JsonObject.EMPTY
                        .with("status", turn.status().toString())
                        .with("text", turn.text()));
    }

    @Override
    public Set<ViewField> shows() {
        return Set.of(ViewField.STATUS, ViewField.TEXT);
    }
}
