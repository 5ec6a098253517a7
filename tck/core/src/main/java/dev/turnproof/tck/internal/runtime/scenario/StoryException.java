package dev.turnproof.tck.internal.runtime.scenario;

/** A mistake in a story's file. The message starts with the file and, where there is one, the line. */
final class StoryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StoryException(String location, String cause) {
        super(location + ": " + cause);
    }
}
