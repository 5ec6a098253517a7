package dev.turnproof.engine;

import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.command.Accepted;
import dev.turnproof.engine.internal.command.Answers;
import dev.turnproof.engine.internal.command.Prompts;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Settings;
import dev.turnproof.engine.internal.log.LogPage;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.settle.Storage;
import dev.turnproof.engine.internal.work.Workers;

/** One engine's insides, which its four services share. */
record Parts(Settings settings, Pace pace, Storage storage, Workers workers) {
    Accepted accept(Scope scope, Send send, Host host, boolean mayQueue) {
        return new Prompts(settings, storage, pace, workers)
                .accept(new SessionRef(scope, send.sessionId()), send.prompt(), send.requestId(), host, mayQueue);
    }

    Accepted answer(Scope scope, Reply reply, Host host) {
        return new Answers(storage, pace, workers)
                .answer(
                        new SessionRef(scope, reply.run().sessionId()),
                        reply.run().runId(),
                        new Payload.InteractionAnswered(reply.interactionId(), reply.answer()),
                        reply.requestId(),
                        host);
    }

    /** The stored head, with nothing changed. */
    Head unsettled(SessionRef ref) {
        pace.requireOpen();
        return storage.sessions().head(ref).filter(head -> !head.deleted()).orElseThrow(ref::notFound);
    }

    /** A run that exists, with the page after the cursor. */
    Located locate(Scope scope, RunRef run, long afterSeq, int limit) {
        EventLog.requireReadable(run.sessionId(), run.runId(), afterSeq, limit);
        Head head = workers.require(new SessionRef(scope, run.sessionId()));
        LogRef log = LogRef.asked(head, run.runId());
        LogPage page;
        try (var place = storage.logs().readers().place()) {
            place.take();
            // No log is that long, and a store need not take a number beyond 2^53.
            page = storage.logs().read(log, Math.min(afterSeq, Integer.MAX_VALUE), limit);
        }
        if (page.lastSeq() == 0 && head.ticketOf(run.runId()).isEmpty()) {
            throw log.notFound();
        }
        if (afterSeq > page.lastSeq()) {
            throw new EngineException(
                    EngineException.Code.CURSOR_AHEAD,
                    "run \"" + run.runId() + "\" has " + page.lastSeq() + " events, not " + afterSeq,
                    run.runId(),
                    null);
        }
        return new Located(log, page);
    }

    record Located(LogRef log, LogPage page) {}
}
