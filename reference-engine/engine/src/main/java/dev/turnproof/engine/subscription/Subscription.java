package dev.turnproof.engine.subscription;

/** A listener's hold on a run. It needs no thread while it has nothing to deliver. */
public interface Subscription extends AutoCloseable {
    /** Starts no further delivery until {@link #resume()}, for a listener that writes without blocking. */
    void pause();

    void resume();

    /** Stops delivery. It never cancels the run. */
    @Override
    void close();
}
