package dev.turnproof.api.error;

/** The log of the run is closed for good. */
public final class RunClosedException extends StoreException {
    private static final long serialVersionUID = 1L;

    public RunClosedException(String runId) {
        super("run_closed", "the log of run \"" + runId + "\" is closed", null);
    }
}
