package dev.turnproof.engine.host;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The callbacks of the embedding product. One that throws is logged, and harms nothing. */
public final class Host {
    /** Observes nothing, and denies every tool that needs approval. */
    public static final Host NONE = new Host(List.of(), request -> Approval.DENY);

    private static final System.Logger LOG = System.getLogger(Host.class.getName());

    private final List<Consumer<RunEvent>> observers;
    private final Function<ApprovalRequest, Approval> approvals;

    private Host(List<Consumer<RunEvent>> observers, Function<ApprovalRequest, Approval> approvals) {
        this.observers = observers;
        this.approvals = approvals;
    }

    /** Adds an observer of committed events, in order. The run does not wait for it. */
    public Host onActivity(Consumer<RunEvent> observer) {
        return new Host(Stream.concat(observers.stream(), Stream.of(observer)).toList(), approvals);
    }

    public Host onCompaction(Consumer<Payload.Compaction> observer) {
        return onActivity(event -> {
            if (event.payload() instanceof Payload.Compaction compaction) {
                observer.accept(compaction);
            }
        });
    }

    /** Sets who decides on tools that need approval. The run waits for it. */
    public Host onApproval(Function<ApprovalRequest, Approval> handler) {
        return new Host(observers, handler);
    }

    public boolean observes() {
        return !observers.isEmpty();
    }

    /** This host with its approval handler only. */
    public Host withoutObservers() {
        return new Host(List.of(), approvals);
    }

    /** Shows the event to every observer. */
    public void observe(RunEvent event) {
        for (Consumer<RunEvent> observer : observers) {
            try {
                observer.accept(event);
            } catch (Throwable e) {
                LOG.log(Level.WARNING, "A host's observer threw on " + event.type(), e);
            }
        }
    }

    /** The handler's decision, which is no if it gives none. */
    public Approval decide(ApprovalRequest request) {
        try {
            return requireNonNull(approvals.apply(request), "the decision");
        } catch (Throwable e) {
            LOG.log(Level.WARNING, "The approval handler threw, so " + request.toolName() + " is denied", e);
            return Approval.DENY;
        }
    }
}
