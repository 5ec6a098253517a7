package dev.turnproof.selftest.runtime;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Artifacts;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.Runs;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.Sessions;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.Turns;
import dev.turnproof.engine.host.Approval;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;
import java.util.function.UnaryOperator;

/** One scope's services in one class, so that a fault overrides a single method. With nothing overridden it is sound. */
class Layer extends ForwardingSessions implements ScopedEngine, Runs {
    private static final Host DEFERRING = Host.NONE.onApproval(request -> Approval.DEFER);

    Layer(ScopedEngine real) {
        super(real);
    }

    TurnResult submit(Send send, Host host) {
        return real.turns().submit(send, host);
    }

    TurnResult resume(Reply reply, Host host) {
        return real.turns().answer(reply, host);
    }

    TurnResult await(RunRef run) {
        return real.turns().await(run);
    }

    @Override
    public RunRef send(Send send) {
        return send(send, DEFERRING);
    }

    @Override
    public RunRef answer(Reply reply) {
        return answer(reply, DEFERRING);
    }

    @Override
    public RunRef send(Send send, Host host) {
        return real.runs().send(send, host);
    }

    @Override
    public RunRef enqueue(Send send) {
        return real.runs().enqueue(send);
    }

    @Override
    public RunRef answer(Reply reply, Host host) {
        return real.runs().answer(reply, host);
    }

    @Override
    public RunEvent cancel(RunRef run, String reason) {
        return real.runs().cancel(run, reason);
    }

    @Override
    public RunPage events(RunRef run, long afterSeq, int limit) {
        return real.runs().events(run, afterSeq, limit);
    }

    @Override
    public Subscription subscribe(RunRef run, long afterSeq, RunListener listener) {
        return real.runs().subscribe(run, afterSeq, listener);
    }

    @Override
    public Sessions sessions() {
        return this;
    }

    @Override
    public Runs runs() {
        return this;
    }

    @Override
    public Artifacts artifacts() {
        return this;
    }

    @Override
    public Turns turns() {
        return new Turns() {
            @Override
            public TurnResult submit(Send send) {
                return submit(send, DEFERRING);
            }

            @Override
            public TurnResult submit(Send send, Host host) {
                return Layer.this.submit(send, host);
            }

            @Override
            public TurnResult answer(Reply reply) {
                return answer(reply, DEFERRING);
            }

            @Override
            public TurnResult answer(Reply reply, Host host) {
                return resume(reply, host);
            }

            @Override
            public TurnResult await(RunRef run) {
                return Layer.this.await(run);
            }
        };
    }

    static RunPage rewritten(RunPage page, UnaryOperator<RunEvent> change) {
        return new RunPage(page.events().stream().map(change).toList(), page.lastSeq(), page.closed());
    }

    /** The same event, emptied of what it said. */
    static RunEvent blanked(RunEvent event) {
        return new RunEvent(
                event.sessionId(),
                event.runId(),
                event.seq(),
                event.time(),
                new Payload.Unknown("noop", JsonObject.EMPTY));
    }
}
