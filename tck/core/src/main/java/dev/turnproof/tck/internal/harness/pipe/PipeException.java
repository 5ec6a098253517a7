package dev.turnproof.tck.internal.harness.pipe;

/** The process did not start, died, or wrote something that is no reply. The message ends with its log. */
public final class PipeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    PipeException(String message) {
        super(message);
    }
}
