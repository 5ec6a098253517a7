package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One session id. A list is judged here only by what it shows of this id.
 *
 * @param revision the highest that the id has had
 * @param exact false after a write whose reply nobody saw: the revision is then this one or any higher
 */
public record SessionState(@Nullable Session session, long revision, boolean exact) implements KeyState {
    static final SessionState NEVER_WRITTEN = new SessionState(null, 0, true);
    private static final long REVISION_LIMIT = 1L << 53;

    public Optional<StoredSession> stored() {
        return Optional.ofNullable(session).map(present -> new StoredSession(present, revision));
    }

    @Override
    public StoreReply expected(StoreCall call) {
        if (call instanceof SessionCall.Listing listing) {
            List<CatalogEntry> entries = stored().map(StoredSession::entry).stream()
                    .filter(entry -> listing.query().matches(entry.summary()))
                    .toList();
            return new StoreReply.Page(new CatalogPage(entries, null));
        }
        if (call instanceof SessionCall.Read read) {
            return session == null
                    ? StoreReply.NOTHING
                    : new StoreReply.Found(new StoredSession(read.headOnly() ? session.head() : session, revision));
        }
        if (call instanceof SessionCall.Conditional write) {
            if (session == null) {
                return StoreReply.NOT_FOUND;
            }
            if (write.expectedRevision() != revision) {
                return StoreReply.revisionConflict(revision);
            }
        } else if (session != null) {
            return StoreReply.ALREADY_EXISTS;
        }
        return call instanceof SessionCall.Delete ? StoreReply.DONE : new StoreReply.Revision(revision + 1);
    }

    @Override
    public SessionState afterUnseen(StoreCall call) {
        if (!call.writes() || expected(call) instanceof StoreReply.Refused) {
            return this;
        }
        if (call instanceof SessionCall.Save save) {
            Session saved = call instanceof SessionCall.Append && session != null
                    ? session.plus(save.session())
                    : save.session();
            return new SessionState(saved, revision + 1, false);
        }
        return new SessionState(null, revision, true);
    }

    @Override
    public Optional<KeyState> after(StoreCall call, StoreReply reply) {
        SessionState before = exact ? this : pinnedTo(revisionShownBy(call, reply));
        StoreReply expected = before.expected(call);
        SessionState after = before.afterUnseen(call);
        if (expected instanceof StoreReply.Revision && reply instanceof StoreReply.Revision given) {
            return Optional.<KeyState>of(after.pinnedTo(given.revision())).filter(state -> !state.equals(after));
        }
        return expected.equals(reply) ? Optional.of(after) : Optional.empty();
    }

    private SessionState pinnedTo(long shown) {
        return shown >= revision && shown < REVISION_LIMIT ? new SessionState(session, shown, true) : this;
    }

    private static long revisionShownBy(StoreCall call, StoreReply reply) {
        if (reply instanceof StoreReply.Found found) {
            return found.stored().revision();
        }
        if (reply instanceof StoreReply.Page listed && !listed.page().entries().isEmpty()) {
            return listed.page().entries().get(0).revision();
        }
        if (reply instanceof StoreReply.Refused refused) {
            return refused.actual();
        }
        return call instanceof SessionCall.Conditional write ? write.expectedRevision() : 0;
    }

    @Override
    public Mismatch mismatch(StoreCall call, StoreReply reply) {
        Mismatch plain = KeyState.super.mismatch(call, reply);
        if (expected(call) instanceof StoreReply.Revision) {
            boolean tooHigh = reply instanceof StoreReply.Revision given && given.revision() >= REVISION_LIMIT;
            return new Mismatch(
                    plain.kind(), tooHigh ? "a revision below 2^53" : "a revision above " + revision, plain.detail());
        }
        return plain;
    }

    @Override
    public List<StoreCall> reads(String sessionId) {
        return List.of(new SessionCall.Read(sessionId));
    }

    @Override
    public boolean isEmpty() {
        return session == null;
    }
}
