package dev.turnproof.engine.tool;

/** A tool's failure whose message the model and subscribers may see. The text of other exceptions is only logged. */
public final class ToolException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ToolException(String message) {
        super(message);
    }
}
