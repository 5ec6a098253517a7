package dev.turnproof.engine;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.command.Cancels;
import dev.turnproof.engine.internal.follow.Follower;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;

record ScopedRuns(Parts parts, Scope scope) implements Runs {
    @Override
    public RunRef send(Send send) {
        return send(send, parts.settings().host());
    }

    @Override
    public RunRef send(Send send, Host host) {
        return parts.accept(scope, send, host, false).log().run();
    }

    @Override
    public RunRef enqueue(Send send) {
        return parts.accept(scope, send, parts.settings().host(), true).log().run();
    }

    @Override
    public RunRef answer(Reply reply) {
        return answer(reply, parts.settings().host());
    }

    @Override
    public RunRef answer(Reply reply, Host host) {
        return parts.answer(scope, reply, host).log().run();
    }

    @Override
    public RunEvent cancel(RunRef run, String reason) {
        return new Cancels(parts.storage(), parts.pace(), parts.workers())
                .cancel(new SessionRef(scope, run.sessionId()), run.runId(), Ids.require("reason", reason));
    }

    @Override
    public RunPage events(RunRef run, long afterSeq, int limit) {
        return parts.locate(scope, run, afterSeq, limit).page().published();
    }

    @Override
    public Subscription subscribe(RunRef run, long afterSeq, RunListener listener) {
        LogRef log = parts.locate(scope, run, afterSeq, 1).log();
        return Follower.start(parts.pace(), wake -> parts.workers().tail(log, afterSeq, wake), listener);
    }
}
