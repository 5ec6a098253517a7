package dev.turnproof.tck.internal.runtime.engine.probe;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.stage.Script;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A subscriber that keeps what it gets. */
public final class EventCollector implements RunListener {
    private final Script script;
    private final List<RunEvent> events = new CopyOnWriteArrayList<>();
    private final CompletableFuture<String> over = new CompletableFuture<>();

    EventCollector(Script script) {
        this.script = script;
    }

    @Override
    public void onEvents(List<RunEvent> more) {
        events.addAll(more);
    }

    @Override
    public void onEnd() {
        over.complete("");
    }

    @Override
    public void onError(RuntimeException error) {
        over.complete(Show.error(error));
    }

    /** Waits for the end of the subscription, and gives all that came. */
    public List<RunEvent> untilEnd() {
        script.timing().expect(over, "The run is over, but its subscriber is never told.");
        if (!over.join().isEmpty()) {
            throw new Violation("The subscription failed: " + over.join());
        }
        return List.copyOf(events);
    }
}
