package dev.turnproof.engine.internal.config;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Interrupts a thread only while it runs the product's code, because an interrupt inside a store can close its files. */
public final class Interrupter {
    private @Nullable Thread inside;
    private boolean fired;

    /** Interrupts the thread that is inside, and any that enters later. */
    public synchronized void fire() {
        fired = true;
        if (inside != null) {
            inside.interrupt();
        }
    }

    /** Runs the product's code, and clears any interrupt afterwards. */
    public <T> T expose(Supplier<T> foreign) {
        enter();
        try {
            return foreign.get();
        } finally {
            leave();
        }
    }

    /** Runs the engine's code for a caller that may be exposed. */
    public <T> T shield(Supplier<T> own) {
        boolean exposed = leave();
        try {
            return own.get();
        } finally {
            if (exposed) {
                enter();
            }
        }
    }

    private synchronized void enter() {
        inside = Thread.currentThread();
        if (fired) {
            inside.interrupt();
        }
    }

    private synchronized boolean leave() {
        if (inside != Thread.currentThread()) {
            return false;
        }
        inside = null;
        Thread.interrupted();
        return true;
    }
}
