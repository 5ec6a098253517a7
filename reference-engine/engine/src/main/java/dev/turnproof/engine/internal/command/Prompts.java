package dev.turnproof.engine.internal.command;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.config.Digests;
import dev.turnproof.engine.internal.config.Lists;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Rounds;
import dev.turnproof.engine.internal.config.Settings;
import dev.turnproof.engine.internal.config.Sizes;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.Fact;
import dev.turnproof.engine.internal.log.Facts;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.Reserve;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.session.Ticket;
import dev.turnproof.engine.internal.session.Transcript;
import dev.turnproof.engine.internal.settle.Storage;
import dev.turnproof.engine.internal.work.HeadStart;
import dev.turnproof.engine.internal.work.Workers;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Accepts prompts. The session's revision decides who may start a run. */
public final class Prompts {
    private static final int QUEUE_PROMPTS = 1_000;
    private static final int QUEUE_BYTES = 4 << 20;

    private final Settings settings;
    private final Storage storage;
    private final Pace pace;
    private final Workers workers;

    public Prompts(Settings settings, Storage storage, Pace pace, Workers workers) {
        this.settings = settings;
        this.storage = storage;
        this.pace = pace;
        this.workers = workers;
    }

    /**
     * @param prompt absent for the session's last prompt
     * @param mayQueue whether a busy session queues it instead of refusing it
     */
    public Accepted accept(
            SessionRef ref, @Nullable String prompt, @Nullable String requestId, Host host, boolean mayQueue) {
        workers.requireAccepting();
        try (var unused = storage.sessions().hold(ref)) {
            return acceptHeld(ref, prompt, requestId, host, mayQueue);
        }
    }

    private Accepted acceptHeld(
            SessionRef ref, @Nullable String prompt, @Nullable String requestId, Host host, boolean mayQueue) {
        String fingerprint = requestId == null ? null : Digests.hex(prompt == null ? "again" : "send " + prompt);
        // The write checks the revision anyway, so a new prompt for a session last seen idle needs no read first.
        Optional<Head> guess = prompt == null || requestId != null
                ? Optional.empty()
                : storage.sessions().guess(ref).filter(Prompts::idle);
        for (var rounds = new Rounds(); ; guess = Optional.empty()) {
            rounds.another();
            Head head = guess.orElseGet(() -> workers.require(ref));
            LogRef log = LogRef.minted(head, requestId);
            if (fingerprint != null && acceptedBefore(head, log, fingerprint)) {
                return new Accepted(log, Optional.empty());
            }
            var ticket = Ticket.of(log.runId(), prompt == null ? lastPrompt(head) : prompt, fingerprint, pace.now());
            Ticket active = head.active();
            if (active != null && !mayQueue) {
                throw new EngineException(
                        EngineException.Code.SESSION_BUSY,
                        "session \"" + ref.id() + "\" is busy with run \"" + active.runId() + "\"",
                        active.runId(),
                        null);
            }
            if (!fitsHeap(head, ticket)) {
                if (guess.isPresent()) {
                    continue;
                }
                throw new RejectedException(
                        "with this prompt, session \"" + ref.id() + "\" would take more than the "
                                + settings.sessionBytes()
                                + " bytes of memory that one session may; start a new session, reset this one, or give the engine a larger heap");
            }
            Optional<Accepted> accepted = active == null ? start(head, log, ticket, host) : enqueue(head, log, ticket);
            if (accepted.isPresent()) {
                return accepted.get();
            }
        }
    }

    /** This reads the history, so a damaged one refuses the prompt, and does not become a failed turn on top of it. */
    private boolean fitsHeap(Head head, Ticket ticket) {
        return storage.sessions().load(head).bytes()
                        + (long) Character.BYTES * ticket.prompt().length()
                <= settings.sessionBytes();
    }

    /** Accepting and claiming are one write, and the first event joins it where it can. */
    private Optional<Accepted> start(Head head, LogRef log, Ticket ticket, Host host) {

        Instant now = pace.now();
        Head leased = head.activating(ticket).touched(now).leased(settings.owner(), now.plus(settings.leaseDuration()));
        long token = requireNonNull(leased.lease()).token();
        BiFunction<Head, List<Entry>, Accepted> launch = (saved, opening) ->
                new Accepted(log, Optional.of(workers.start(saved, log, ticket, host, new HeadStart(token, opening))));
        if (storage.joint().areOffered(head.ref().scope())) {
            Fact first = Facts.opening(ticket, head.settings().or(settings.defaults()));
            List<Entry> opening = storage.logs().number(log, 0, List.of(first));
            Optional<Head> opened =
                    confirmed(log, () -> storage.joint().append(Reserve.claim(leased), Transcript.EMPTY, log, opening));
            if (opened.isPresent()) {
                return Optional.of(launch.apply(opened.get(), opening));
            }
        }
        return save(leased, log).map(saved -> launch.apply(saved, List.of()));
    }

    private Optional<Accepted> enqueue(Head head, LogRef log, Ticket ticket) {
        List<Ticket> queue = Lists.join(head.queue(), List.of(ticket));
        requireRoom("a queue holds", Lists.join(head.waiting(), List.of(ticket)), 1);
        requireRoom("with those that were cancelled behind the active turn, a queue holds", queue, 2);
        return save(head.withQueue(queue).touched(pace.now()), log).map(saved -> {
            workers.mind(head.ref());
            return new Accepted(log, Optional.empty());
        });
    }

    private static void requireRoom(String what, List<Ticket> queue, int times) {
        int prompts = times * QUEUE_PROMPTS;
        int bytes = times * QUEUE_BYTES;
        if (queue.size() > prompts
                || queue.stream()
                                .mapToLong(queued -> Sizes.encoded(queued.prompt()))
                                .sum()
                        > bytes) {
            throw new EngineException(
                    EngineException.Code.QUEUE_FULL, what + " at most " + prompts + " prompts and " + bytes + " bytes");
        }
    }

    private Optional<Head> save(Head changed, LogRef log) {
        return confirmed(log, () -> storage.sessions().save(Reserve.claim(changed)));
    }

    private Optional<Head> confirmed(LogRef log, Supplier<Optional<Head>> write) {
        try {
            return write.get();
        } catch (StorageException e) {
            workers.mind(log.session());
            throw log.unconfirmed(e);
        }
    }

    /** A run leaves the head only when its log is closed, so one of the two has the fingerprint. */
    private boolean acceptedBefore(Head head, LogRef log, String fingerprint) {
        Optional<Ticket> open = head.ticketOf(log.runId());
        String earlier;
        if (open.isPresent()) {
            earlier =
                    open.get().runIds().get(0).equals(log.runId()) ? open.get().fingerprint() : null;
        } else {
            List<Entry> first = storage.logs().read(log, 0, 1).entries();
            if (first.isEmpty()) {
                return false;
            }
            earlier = Facts.fingerprint(first.get(0));
        }
        if (!fingerprint.equals(earlier)) {
            throw requestConflict(log);
        }
        return true;
    }

    static EngineException requestConflict(LogRef log) {
        return new EngineException(
                EngineException.Code.REQUEST_CONFLICT,
                "this request id was used before with another body",
                log.runId(),
                null);
    }

    private static boolean idle(Head head) {
        return head.active() == null
                && head.queue().isEmpty()
                && head.retiredKeys().isEmpty();
    }

    private static String lastPrompt(Head head) {
        String prompt = head.lastPrompt();
        if (prompt == null) {
            throw new EngineException(
                    EngineException.Code.NOTHING_TO_CONTINUE,
                    "session \"" + head.ref().id() + "\" has no prompt to continue from");
        }
        return prompt;
    }
}
