package dev.turnproof.cli.serve;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.error.EngineException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** What a server does unasked: it recovers each scope once storage allows, and purges old one-off sessions. */
final class Upkeep {

    private static final System.Logger LOG = System.getLogger(Upkeep.class.getName());
    private static final Duration ONE_OFF_AGE = Duration.ofDays(1);
    private static final Duration INTERVAL = Duration.ofHours(1);
    private static final Duration RETRY = Duration.ofSeconds(2);

    private final Engine engine;
    private final Set<Scope> scopes;
    private final Set<Scope> unrecovered;

    Upkeep(Engine engine, Set<Scope> scopes) {
        this.engine = engine;
        this.scopes = scopes;
        this.unrecovered = new LinkedHashSet<>(scopes);
    }

    /** Returns when the latch opens or the thread is interrupted. */
    void runUntil(CountDownLatch stop) {
        try {
            boolean failing = false;
            do {
                failing = !round(stop, failing);
            } while (!stop.await(
                    (failing && !unrecovered.isEmpty() ? RETRY : INTERVAL).toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException stopNow) {
            // Not set again, as closing the engine and its store has to wait for threads and files.
        }
    }

    private boolean round(CountDownLatch stop, boolean failedBefore) {
        boolean sound = true;
        for (Scope scope : failedBefore && !unrecovered.isEmpty() ? Set.copyOf(unrecovered) : scopes) {
            try {
                if (stop.getCount() > 0) {
                    tend(scope);
                }
            } catch (StoreException | EngineException e) {
                if (sound && !failedBefore) {
                    LOG.log(
                            Level.WARNING,
                            "Cannot recover or purge sessions now, and will try again: {0}",
                            e.getMessage());
                }
                sound = false;
            }
        }
        return sound;
    }

    private void tend(Scope scope) {
        if (unrecovered.contains(scope)) {
            engine.recover(scope);
            unrecovered.remove(scope);
        }
        engine.scope(scope).sessions().purgeOneOffs(ONE_OFF_AGE);
    }
}
