package dev.turnproof.tck.internal.runtime.engine.probe;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.tck.internal.harness.evidence.Show;

/** A call to the engine threw. It breaks the rule, unless the rule expects it. */
final class EngineRefusal extends AssertionError {
    private static final long serialVersionUID = 1L;

    EngineRefusal(String call, Throwable error) {
        super("A valid call, " + call + ", failed: " + Show.error(error), error);
    }

    static String codeOf(Throwable error) {
        if (error instanceof EngineException refused) {
            return refused.code().toString();
        }
        return error instanceof StoreException refused ? refused.code() : Show.error(error);
    }
}
