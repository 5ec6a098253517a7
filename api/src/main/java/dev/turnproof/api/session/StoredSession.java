package dev.turnproof.api.session;

/** A session and the revision at which it was read. */
public record StoredSession(Session session, long revision) {
    public String id() {
        return session.id();
    }

    public CatalogEntry entry() {
        return new CatalogEntry(session.summary(), revision);
    }
}
