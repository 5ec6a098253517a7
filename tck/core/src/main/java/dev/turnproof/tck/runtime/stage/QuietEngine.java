package dev.turnproof.tck.runtime.stage;

import dev.turnproof.engine.Engine;
import dev.turnproof.tck.check.Subject;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Rules make the engine fail on purpose, and its warnings about that do not belong in somebody's build log. */
public final class QuietEngine implements Subject.Resource {
    private static final Logger ENGINE = Logger.getLogger(Engine.class.getPackageName());
    private static int checks;

    private final boolean silenced;

    private QuietEngine() {
        silenced = silence();
    }

    /** Silences the engine until the check ends, unless somebody has given its logger a level of their own. */
    public static void during(Subject subject) {
        subject.shared(QuietEngine.class, QuietEngine.class, QuietEngine::new);
    }

    private static synchronized boolean silence() {
        if (checks == 0 && ENGINE.getLevel() != null) {
            return false;
        }
        checks++;
        ENGINE.setLevel(Level.OFF);
        return true;
    }

    private static synchronized void restore() {
        if (--checks == 0) {
            ENGINE.setLevel(null);
        }
    }

    @Override
    public void close() {
        if (silenced) {
            restore();
        }
    }
}
