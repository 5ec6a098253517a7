package dev.turnproof.server.internal.http;

import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;

/** Logs why requests fail. Failing storage fails them by the hundred for one cause, which is logged once. */
public final class FailureLog {

    private static final System.Logger LOG = System.getLogger("dev.turnproof.server.EngineServer");

    /** For storage that fails some requests without being down, as on a full disk. */
    private static final long REPEAT_NANOS = TimeUnit.MINUTES.toNanos(1);

    private boolean down;
    private boolean explained;
    private long explainedAt;

    public Problem note(Problem problem) {
        Throwable cause = problem.getCause();
        if (cause != null && !problem.passing()) {
            LOG.log(Level.ERROR, "a request failed", cause);
        } else if (cause != null && isNews()) {
            LOG.log(Level.ERROR, "storage failed", cause);
        }
        return problem;
    }

    public synchronized void storageDown(boolean now) {
        if (now && !down) {
            LOG.log(Level.WARNING, "storage cannot be read; requests get 503 until it is back");
        } else if (down && !now) {
            LOG.log(Level.INFO, "storage is back");
            explained = false;
        }
        down = now;
    }

    private synchronized boolean isNews() {
        if (explained && (down || System.nanoTime() - explainedAt < REPEAT_NANOS)) {
            return false;
        }
        explained = true;
        explainedAt = System.nanoTime();
        return true;
    }
}
