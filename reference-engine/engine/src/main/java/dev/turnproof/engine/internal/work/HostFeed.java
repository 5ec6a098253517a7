package dev.turnproof.engine.internal.work;

import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.follow.Follower;
import dev.turnproof.engine.internal.follow.Tail;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Shows a host the events of a run that this engine executes, until the run ends or parks. */
final class HostFeed implements RunListener {
    private final Host host;
    private final CompletableFuture<Void> parked = new CompletableFuture<>();

    private HostFeed(Host host) {
        this.host = host;
    }

    static void start(Pace pace, Function<Runnable, Tail> open, Host host) {
        var feed = new HostFeed(host);
        Subscription subscription = Follower.start(pace, open, feed);
        // A run can stay parked for days, and must not be polled all that time.
        var unused = feed.parked.thenRun(subscription::close);
    }

    @Override
    public void onEvents(List<RunEvent> events) {
        for (RunEvent event : events) {
            host.observe(event);
            if (event.payload() instanceof Payload.RunInterrupted) {
                parked.complete(null);
                return;
            }
        }
    }
}
