package dev.turnproof.engine;

import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.command.Accepted;
import dev.turnproof.engine.internal.command.Waits;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.session.Snapshot;
import dev.turnproof.engine.internal.work.Worker;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

record ScopedTurns(Parts parts, Scope scope) implements Turns {
    @Override
    public TurnResult submit(Send send) {
        return submit(send, parts.settings().host());
    }

    @Override
    public TurnResult submit(Send send, Host host) {
        return await(send.sessionId(), () -> parts.accept(scope, send, host.withoutObservers(), false), host);
    }

    @Override
    public TurnResult answer(Reply reply) {
        return answer(reply, parts.settings().host());
    }

    @Override
    public TurnResult answer(Reply reply, Host host) {
        return await(reply.run().sessionId(), () -> parts.answer(scope, reply, host.withoutObservers()), host);
    }

    @Override
    public TurnResult await(RunRef run) {
        return await(
                run.sessionId(),
                () -> new Accepted(parts.locate(scope, run, 0, 1).log(), Optional.empty()),
                Host.NONE);
    }

    private TurnResult await(String sessionId, Supplier<Accepted> command, Host host) {
        try (var unused = parts.storage().sessions().hold(new SessionRef(scope, sessionId))) {
            return result(command.get(), host);
        }
    }

    private TurnResult result(Accepted run, Host host) {
        Worker.Finished finished = new Waits(parts.storage().logs(), parts.pace(), parts.workers()).await(run, host);
        Snapshot session;
        try {
            session = parts.storage().sessions().load(finished.head());
        } catch (StorageException e) {
            throw run.log().unconfirmed(e);
        }
        if (!session.head().key().equals(run.log().key())) {
            throw run.log().notFound();
        }
        Turn projected = finished.fold().record(null);
        // A turn that was cancelled in the queue gets its record only when it reaches the front.
        boolean recorded = finished.fold().ended()
                && session.head().ticketOf(projected.id()).isEmpty();
        Turn turn = recorded ? stored(session.lists().turns(), projected.id()) : projected;
        return new TurnResult(
                turn,
                finished.fold().view(),
                session.view(),
                parts.storage().traces().fileOf(turn));
    }

    private static Turn stored(List<Turn> turns, String id) {
        for (int i = turns.size() - 1; i >= 0; i--) {
            if (turns.get(i).id().equals(id)) {
                return turns.get(i);
            }
        }
        throw new CorruptRecordException("the store has lost turn \"" + id + "\", which it had accepted");
    }
}
