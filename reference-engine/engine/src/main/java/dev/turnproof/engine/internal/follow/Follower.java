package dev.turnproof.engine.internal.follow;

import dev.turnproof.engine.internal.config.Interrupter;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.log.LogPage;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.schedule.Scheduler;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Delivers one run to one listener. It holds a cursor and no queue, so a slow listener costs no memory. */
public final class Follower implements Subscription {
    private static final System.Logger LOG = System.getLogger(Follower.class.getName());

    private final Pace pace;
    private final RunListener listener;
    private final Interrupter interrupter = new Interrupter();
    private final Tail tail;
    private final Cancellation.Registration onEngineClose;
    // It starts at 1, which holds back every wake-up until start() has the first delivery under way.
    private final AtomicInteger wakes = new AtomicInteger(1);
    private final AtomicBoolean over = new AtomicBoolean();
    private final AtomicBoolean delivered = new AtomicBoolean();
    private final AtomicBoolean pollDue = new AtomicBoolean();
    private volatile boolean paused;
    private volatile Scheduler.@Nullable Timer timer;

    private Follower(Pace pace, Function<Runnable, Tail> open, RunListener listener) {
        this.pace = pace;
        this.listener = listener;
        this.tail = open.apply(this::wake);
        this.onEngineClose = pace.closing().onCancel(() -> {
            interrupter.fire();
            wake();
        });
    }

    /** @param open opens the tail, given what its hints should wake */
    public static Subscription start(Pace pace, Function<Runnable, Tail> open, RunListener listener) {
        var follower = new Follower(pace, open, listener);
        follower.arm();
        pace.scheduler().execute(follower::drain);
        return follower;
    }

    @Override
    public void pause() {
        paused = true;
    }

    @Override
    public void resume() {
        paused = false;
        wake();
    }

    @Override
    public void close() {
        finish();
    }

    private void wake() {
        if (wakes.getAndIncrement() == 0) {
            pace.scheduler().execute(this::drain);
        }
    }

    private void arm() {
        timer = pace.scheduler().schedule(pace.poll(), () -> {
            if (!over.get()) {
                if (!delivered.getAndSet(false)) {
                    pollDue.set(true);
                    wake();
                }
                arm();
            }
        });
    }

    private void drain() {
        try {
            for (int seen = wakes.get(); seen > 0; seen = wakes.addAndGet(-seen)) {
                deliver();
            }
        } catch (Throwable e) {
            if (finish()) {
                RuntimeException error = e instanceof RuntimeException runtime ? runtime : new IllegalStateException(e);
                LOG.log(Level.DEBUG, "A subscription ended with an error", error);
                tell(() -> listener.onError(error));
            }
        }
    }

    private void deliver() {
        pace.requireOpen();
        while (!paused && !over.get()) {
            LogPage page = tail.hand(pollDue.getAndSet(false), this::publish);
            if (tail.caughtUp(page)) {
                if (page.closed() && finish()) {
                    tell(listener::onEnd);
                }
                return;
            }
            pace.requireOpen();
        }
    }

    private void publish(LogPage page) {
        if (!page.entries().isEmpty() && !over.get()) {
            delivered.set(true);
            interrupter.expose(() -> {
                listener.onEvents(page.published().events());
                return true;
            });
        }
    }

    private boolean finish() {
        if (over.getAndSet(true)) {
            return false;
        }
        Scheduler.Timer armed = timer;
        if (armed != null) {
            armed.cancel();
        }
        onEngineClose.close();
        tail.close();
        return true;
    }

    private static void tell(Runnable lastCall) {
        try {
            lastCall.run();
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "A listener threw at the end of its subscription", e);
        }
    }
}
