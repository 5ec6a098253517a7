package dev.turnproof.engine.internal.work;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.error.StoreException;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Settings;
import dev.turnproof.engine.internal.follow.Tail;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionHold;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.session.Ticket;
import dev.turnproof.engine.internal.settle.Settled;
import dev.turnproof.engine.internal.settle.Settler;
import dev.turnproof.engine.internal.settle.Step;
import dev.turnproof.engine.internal.settle.Storage;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The runs that this engine executes. Settling through here also starts a run that it finds ready. */
public final class Workers {
    private static final System.Logger LOG = System.getLogger(Workers.class.getName());
    private static final int MOST_TRIES = 50;

    private final Settings settings;
    private final Storage storage;
    private final Pace pace;
    private final Settler settler;
    private final Map<LogRef, Worker> running = new ConcurrentHashMap<>();
    private final Map<LogRef, Host> hosts = new ConcurrentHashMap<>();
    private final Set<SessionRef> minded = ConcurrentHashMap.newKeySet();
    private volatile boolean draining;

    public Workers(Settings settings, Storage storage, Pace pace) {
        this.settings = settings;
        this.storage = storage;
        this.pace = pace;
        this.settler = new Settler(storage, pace);
    }

    /** The session at rest. Every command and read of a session begins here. */
    public Optional<Settled> settle(SessionRef ref) {
        pace.requireOpen();
        Optional<Settled> rest = settler.settle(ref);
        rest.ifPresent(this::startIfReady);
        return rest;
    }

    public Head require(SessionRef ref) {
        return settle(ref).orElseThrow(ref::notFound).head();
    }

    /** For a command that is already committed, and so must not fail because settling does. */
    public void settleNowOrLater(SessionRef ref) {
        try {
            settle(ref);
        } catch (StorageException e) {
            mind(ref);
        } catch (EngineException e) {
            // This engine is closing, and the next one to touch the session goes on from here.
        }
    }

    /** Settles the session once in each lease period, for as long as its progress hangs on a lease or on failed storage. */
    public void mind(SessionRef ref) {
        if (minded.add(ref)) {
            pace.scheduler().schedule(settings.leaseDuration(), () -> {
                minded.remove(ref);
                try {
                    settle(ref)
                            .filter(rest -> rest.state() == Step.RUNNING || rest.state() == Step.READY)
                            .ifPresent(rest -> mind(ref));
                } catch (StorageException e) {
                    mind(ref);
                } catch (StoreException | EngineException e) {
                    LOG.log(Level.DEBUG, "Gave up settling a session", e);
                }
            });
        }
    }

    /** Has this host serve that run, should this engine start it before the returned action is run. */
    public Runnable reserve(LogRef log, Host host) {
        return hosts.putIfAbsent(log, host) == null ? () -> hosts.remove(log) : () -> {};
    }

    public Tail tail(LogRef log, long afterSeq, Runnable wake) {
        return new Tail(storage.logs(), ref -> settle(ref).map(Settled::head), log, afterSeq, wake);
    }

    public Optional<Worker> find(LogRef log) {
        return Optional.ofNullable(running.get(log));
    }

    /** Stops the run's model call or tool, if it executes here. */
    public void stop(LogRef log) {
        find(log).ifPresent(Worker::stop);
    }

    /** Has the run's worker look at the head, if it executes here. */
    public void nudge(LogRef log) {
        find(log).ifPresent(Worker::nudge);
    }

    public Worker start(Head head, LogRef log, Ticket ticket, Host host, HeadStart start) {
        return launch(new Worker(this, settings, storage, pace, log, ticket, host), head, start);
    }

    public void requireAccepting() {
        if (draining) {
            throw Pace.closedError();
        }
    }

    /** Lets running turns finish within the grace, and then stops the rest, which end as lost. */
    public void close(Duration grace) {
        draining = true;
        long deadline = System.nanoTime() + grace.toNanos();
        try {
            for (Worker worker : running.values()) {
                if (deadline - System.nanoTime() > 0) {
                    pace.await(worker.done(), Duration.ofNanos(deadline - System.nanoTime()));
                }
            }
        } finally {
            pace.closing().cancel();
            running.values().forEach(Worker::stop);
        }
    }

    Settler settler() {
        return settler;
    }

    void observe(LogRef log, Host host) {
        if (host.observes()) {
            HostFeed.start(pace, wake -> tail(log, 0, wake), host);
        }
    }

    void finished(Worker worker, Optional<Settled> rest) {
        LogRef log = worker.log();
        running.remove(log, worker);
        Optional<Head> stillReady = rest.filter(settled -> settled.state() == Step.READY)
                .map(Settled::head)
                .filter(head -> head.isActive(log.key(), log.runId()));
        // A claim can lose to a mere rename, but starting over at once for ever would hammer a broken store.
        boolean givenUp = worker.failure().isPresent() || worker.tries() >= MOST_TRIES;
        if (givenUp) {
            mind(log.session());
        }
        if (stillReady.isEmpty()) {
            rest.ifPresent(this::startIfReady);
        } else if (!givenUp && !draining) {
            launch(worker.again(), stillReady.get(), HeadStart.NONE);
        }
    }

    private void startIfReady(Settled rest) {
        if (rest.state() == Step.READY && !draining) {
            Ticket ticket = requireNonNull(rest.head().active());
            LogRef log = LogRef.of(rest.head(), ticket.runId());
            start(rest.head(), log, ticket, hosts.getOrDefault(log, settings.host()), HeadStart.NONE);
        }
    }

    private Worker launch(Worker worker, Head head, HeadStart start) {
        Worker earlier = running.putIfAbsent(worker.log(), worker);
        if (earlier != null) {
            return earlier;
        }
        if (pace.closed()) {
            worker.stop();
        }
        SessionHold hold = storage.sessions().hold(head.ref());
        pace.scheduler().execute(() -> {
            try (hold) {
                worker.run(head, start);
            }
        });
        return worker;
    }
}
