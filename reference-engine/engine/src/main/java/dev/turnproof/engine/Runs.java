package dev.turnproof.engine;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;

/** Commands that return as soon as they are stored, and the events of the runs that they start. */
public interface Runs {
    RunRef send(Send send);

    /** A busy session refuses with {@code session_busy}, which names its active run. */
    RunRef send(Send send, Host host);

    /** Like a send, but on a busy session the prompt waits its turn. It runs with the default host. */
    RunRef enqueue(Send send);

    RunRef answer(Reply reply);

    /** Closes the parked run, and returns the new one that carries on. */
    RunRef answer(Reply reply, Host host);

    default RunEvent cancel(RunRef run) {
        return cancel(run, "cancelled_by_user");
    }

    /**
     * Ends the run's turn, be it queued, ready, running or waiting, and returns the event that ended it. That is not
     * {@code run.cancelled} if the turn had ended first.
     */
    RunEvent cancel(RunRef run, String reason);

    /** The first {@code limit} (1 to 1,000) events after the number. An empty page is no ending. */
    RunPage events(RunRef run, long afterSeq, int limit);

    /** Delivers this run's events after the number, stored and future alike. It refuses what {@link #events} does. */
    Subscription subscribe(RunRef run, long afterSeq, RunListener listener);
}
