package dev.turnproof.tck.internal.explorer;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.plan.PlanJson;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import java.util.List;

/** A shrunk plan as it is kept in a finding's file. */
final class SavedCase {
    private static final int VERSION = 1;

    private SavedCase() {}

    static <C> JsonObject write(List<Move<C>> plan, SubjectKind<?, C, ?> kind) {
        return PlanJson.write(plan, kind::encode).with("version", VERSION);
    }

    static <C> List<Move<C>> read(JsonObject saved, SubjectKind<?, C, ?> kind) {
        try {
            if (saved.integer("version") != VERSION) {
                throw new JsonException(
                        "it has version " + saved.integer("version") + ", and this kit reads version " + VERSION);
            }
            return PlanJson.read(saved, kind::decode);
        } catch (RuntimeException e) {
            throw new CannotRunException("The saved case cannot be read: " + e.getMessage());
        }
    }
}
