package dev.turnproof.engine;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Lease;
import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.internal.config.Rounds;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.Reserve;
import dev.turnproof.engine.internal.session.SessionRecords;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.session.Transcript;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

final class ScopedSessions implements Sessions {
    private static final System.Logger LOG = System.getLogger(Sessions.class.getName());
    private static final String FALLBACK_NAME = "New session";

    private final Parts parts;
    private final Scope scope;
    private final SessionRecords records;
    private final Retirements retirements;

    ScopedSessions(Parts parts, Scope scope) {
        this.parts = parts;
        this.scope = scope;
        this.records = parts.storage().sessions();
        this.retirements = new Retirements(parts);
    }

    @Override
    public Conversation create(NewSession session) {
        return create(session, Conversation.REUSABLE);
    }

    @Override
    public Conversation createOneOff(NewSession session) {
        return create(session, Conversation.ONE_OFF);
    }

    @Override
    public List<CatalogEntry> list() {
        return catalog().reusable();
    }

    @Override
    public CatalogPage page(CatalogQuery query, boolean withOneOffs) {
        return catalog().page(query, withOneOffs);
    }

    @Override
    public Optional<Conversation> latest() {
        return catalog().latest().flatMap(entry -> readExisting(entry.id()));
    }

    @Override
    public Optional<Conversation> read(String id) {
        Optional<Conversation> existing = readExisting(id);
        if (existing.isPresent()) {
            return existing;
        }
        try {
            return page(CatalogQuery.first(1), true).entries().isEmpty()
                    ? Optional.of(create(NewSession.named(FALLBACK_NAME).withId(id)))
                    : readExisting(id);
        } catch (AlreadyExistsException e) {
            return readExisting(id);
        }
    }

    @Override
    public Optional<Conversation> readExisting(String id) {
        try {
            return Optional.of(require(id));
        } catch (EngineException e) {
            if (e.code() == EngineException.Code.SESSION_NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Conversation require(String id) {
        return records.load(parts.workers().require(ref(id))).view();
    }

    @Override
    public Conversation requireHead(String id) {
        return parts.workers().require(ref(id)).view(Transcript.EMPTY);
    }

    @Override
    public Conversation edit(String id, SessionEdit edit) {
        return records.load(save(id, edit)).view();
    }

    @Override
    public Conversation editHead(String id, SessionEdit edit) {
        return save(id, edit).view(Transcript.EMPTY);
    }

    private Head save(String id, SessionEdit edit) {
        Optional<Head> saved = Optional.empty();
        for (var rounds = new Rounds(); saved.isEmpty() && rounds.another(); ) {
            Head head = parts.workers().require(ref(id)).requireRevision(edit.revision());
            Instant now = parts.pace().now();
            saved = records.save(
                    Reserve.claim(head.edit(json -> edit.applyTo(json, now)).touched(now)));
        }
        return saved.orElseThrow();
    }

    @Override
    public Conversation reset(String id) {
        return retirements.reset(ref(id), null);
    }

    @Override
    public Conversation reset(String id, long revision) {
        return retirements.reset(ref(id), revision);
    }

    @Override
    public void delete(String id) {
        retirements.delete(ref(id), null);
    }

    @Override
    public void delete(String id, long revision) {
        retirements.delete(ref(id), revision);
    }

    @Override
    public int purgeOneOffs(Duration age) {
        Instant cutoff = parts.pace().now().minus(age);
        int purged = 0;
        for (CatalogEntry entry : catalog().oneOffs()) {
            try {
                if (!entry.summary().updatedAt().isAfter(cutoff)
                        && retirements.deleteIfUnused(ref(entry.id()), cutoff)) {
                    purged++;
                }
            } catch (CorruptRecordException e) {
                LOG.log(Level.WARNING, "Cannot purge a one-off session: {0}", e.getMessage());
            }
        }
        return purged;
    }

    @Override
    public Optional<Lease> lease(String id) {
        return Optional.ofNullable(parts.unsettled(ref(id)).lease());
    }

    @Override
    public boolean clearLease(String id, String owner) {
        for (var rounds = new Rounds(); ; rounds.another()) {
            Head head = parts.unsettled(ref(id));
            Lease lease = head.lease();
            if (lease == null || !lease.owner().equals(owner)) {
                return false;
            }
            if (records.save(head.released()).isPresent()) {
                parts.workers().settleNowOrLater(head.ref());
                return true;
            }
        }
    }

    private Conversation create(NewSession session, String retention) {
        parts.pace().requireOpen();
        String id = session.id() == null ? UUID.randomUUID().toString() : session.id();
        Instant now = parts.pace().now();
        var summary = new SessionSummary(id, session.name(), retention, session.workspaceId(), false, null, now, now);
        for (var rounds = new Rounds(); ; rounds.another()) {
            Optional<Head> created = records.create(Head.fresh(scope, summary, session.settings()));
            if (created.isPresent()) {
                return records.load(created.get()).view();
            }
            // What is in the way may be a tombstone, which settling removes.
            if (parts.workers().settle(ref(id)).isPresent()) {
                throw new AlreadyExistsException(id);
            }
        }
    }

    private Catalog catalog() {
        parts.pace().requireOpen();
        return new Catalog(records, scope);
    }

    private SessionRef ref(String id) {
        return new SessionRef(scope, id);
    }
}
