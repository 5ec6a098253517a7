package dev.turnproof.engine.internal.work;

import dev.turnproof.api.conversation.Lease;
import dev.turnproof.engine.internal.config.Rounds;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRecords;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A worker's lease. Renewing and releasing compare the token, so they never touch a later lease of the same owner. */
final class Claim {
    private final SessionRecords sessions;
    private final LogRef log;
    private final long token;
    private volatile Head known;

    Claim(SessionRecords sessions, LogRef log, Head leased, long token) {
        this.sessions = sessions;
        this.log = log;
        this.token = token;
        this.known = leased;
    }

    /** The latest head seen under this lease. It may be stale. */
    Head known() {
        return known;
    }

    /** The latest head seen, if the lease is still this one there. */
    Optional<Head> held() {
        return Optional.of(known).filter(this::holds);
    }

    /** The lease has ended with the write that recorded the turn. */
    void endedIn(Head recorded) {
        known = recorded;
    }

    /** Reads the head, and returns it if the lease is still this one. */
    Optional<Head> verify() {
        return sessions.head(log.session()).filter(this::holds).map(head -> known = head);
    }

    Optional<Head> renew(Instant until) {
        return change(head -> head.renewed(until)).filter(this::holds).map(head -> known = head);
    }

    void release() {
        var unused = change(Head::released);
    }

    private Optional<Head> change(UnaryOperator<Head> change) {
        Optional<Head> head = held();
        for (var rounds = new Rounds(); head.isPresent() && rounds.another(); head = verify()) {
            Optional<Head> saved = sessions.save(change.apply(head.get()));
            if (saved.isPresent()) {
                return saved;
            }
        }
        return Optional.empty();
    }

    private boolean holds(Head head) {
        Lease lease = head.lease();
        return lease != null && lease.token() == token && head.isActive(log.key(), log.runId());
    }
}
