package dev.turnproof.tck.internal.harness.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Silences a package's logger until it is closed, unless somebody has given that logger a level of their own. Rules make
 * things fail on purpose, and the warnings about that do not belong in somebody's build log.
 */
public final class QuietLog implements Subject.Resource {
    /** How many checks silence each logger. It also holds them, since an unused logger is forgotten with its level. */
    private static final Map<Logger, Integer> SILENCED = new HashMap<>();

    private final Logger logger;
    private boolean silences;

    public QuietLog(Class<?> inPackage) {
        logger = Logger.getLogger(inPackage.getPackageName());
        synchronized (SILENCED) {
            silences = SILENCED.containsKey(logger) || logger.getLevel() == null;
            if (silences) {
                SILENCED.merge(logger, 1, Integer::sum);
                logger.setLevel(Level.OFF);
            }
        }
    }

    /** Silences it until the check ends. */
    public static void during(Subject subject, Class<?> inPackage) {
        subject.shared(List.of(QuietLog.class, inPackage), QuietLog.class, () -> new QuietLog(inPackage));
    }

    @Override
    public void close() {
        synchronized (SILENCED) {
            if (silences && SILENCED.merge(logger, -1, Integer::sum) == 0) {
                SILENCED.remove(logger);
                logger.setLevel(null);
            }
            silences = false;
        }
    }
}
