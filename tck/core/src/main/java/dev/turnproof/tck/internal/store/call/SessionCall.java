package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.Locale;

/** The calls of {@link SessionRepository}. */
public sealed interface SessionCall extends StoreCall {
    @Override
    default Port port() {
        return Port.SESSIONS;
    }

    /** A write that holds only at one revision. */
    sealed interface Conditional extends SessionCall {
        long expectedRevision();

        Conditional expecting(long revision);
    }

    /** A write that brings a session. */
    sealed interface Save extends SessionCall {
        Session session();

        /** The same write of another session. */
        default Save saving(Session other) {
            if (this instanceof Conditional write) {
                return this instanceof Append
                        ? new Append(other, write.expectedRevision())
                        : new Update(other, write.expectedRevision());
            }
            return new Create(other);
        }

        @Override
        default String sessionId() {
            return session().id();
        }

        @Override
        default boolean writes() {
            return true;
        }

        @Override
        default boolean isWithin(DeclaredLimits limits) {
            String workspace = session().summary().workspaceId();
            return limits.admitsId(sessionId())
                    && (workspace == null || limits.admitsId(workspace))
                    && limits.admitsSession(session());
        }

        default String describe(String verb) {
            SessionSummary summary = session().summary();
            String workspace = summary.workspaceId();
            return verb + " " + Show.text(sessionId()) + " as " + Show.text(summary.name())
                    + (summary.pinned() ? ", pinned" : "") + (summary.archived() ? ", archived" : "")
                    + (workspace == null ? "" : ", in " + Show.text(workspace));
        }
    }

    record Create(Session session) implements Save {
        @Override
        public StoreReply on(Store store, Scope scope) {
            return new StoreReply.Revision(store.sessions(scope).create(session));
        }

        @Override
        public String describe() {
            return describe("create");
        }
    }

    record Update(Session session, long expectedRevision) implements Save, Conditional {
        @Override
        public StoreReply on(Store store, Scope scope) {
            return new StoreReply.Revision(store.sessions(scope).update(session, expectedRevision));
        }

        @Override
        public Update expecting(long revision) {
            return new Update(session, revision);
        }

        @Override
        public String describe() {
            return describe("update") + " at revision " + expectedRevision;
        }
    }

    record Append(Session session, long expectedRevision) implements Save, Conditional {
        @Override
        public StoreReply on(Store store, Scope scope) {
            return new StoreReply.Revision(store.sessions(scope).append(session, expectedRevision));
        }

        @Override
        public Append expecting(long revision) {
            return new Append(session, revision);
        }

        @Override
        public String describe() {
            return describe("append to") + " at revision " + expectedRevision;
        }
    }

    record Delete(String sessionId, long expectedRevision) implements Conditional {
        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            store.sessions(scope).delete(sessionId, expectedRevision);
            return StoreReply.DONE;
        }

        @Override
        public Delete expecting(long revision) {
            return new Delete(sessionId, revision);
        }

        @Override
        public String describe() {
            return "delete " + Show.text(sessionId) + " at revision " + expectedRevision;
        }
    }

    record Read(String sessionId, boolean headOnly) implements SessionCall {
        public Read(String sessionId) {
            this(sessionId, false);
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            SessionRepository sessions = store.sessions(scope);
            return (headOnly ? sessions.readHead(sessionId) : sessions.read(sessionId))
                    .<StoreReply>map(StoreReply.Found::new)
                    .orElse(StoreReply.NOTHING);
        }

        @Override
        public String describe() {
            return (headOnly ? "read the head of " : "read ") + Show.text(sessionId);
        }
    }

    record Listing(CatalogQuery query) implements SessionCall {
        @Override
        public String sessionId() {
            return "";
        }

        @Override
        public boolean isWithin(DeclaredLimits limits) {
            return query.workspaceId() == null || limits.admitsId(query.workspaceId());
        }

        @Override
        public StoreReply on(Store store, Scope scope) {
            return new StoreReply.Page(store.sessions(scope).list(query));
        }

        @Override
        public String describe() {
            return String.format(
                    Locale.ROOT,
                    "list %d%s%s%s",
                    query.limit(),
                    query.archived() == null ? "" : query.archived() ? " archived" : " unarchived",
                    query.workspaceId() == null ? "" : " in workspace " + Show.text(query.workspaceId()),
                    query.cursor() == null ? "" : " after " + Show.text(query.cursor()));
        }
    }
}
