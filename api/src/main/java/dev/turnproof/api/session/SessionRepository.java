package dev.turnproof.api.session;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.InvalidCursorException;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.id.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The sessions of one scope. Calls block, are thread-safe and atomic, and a refused one changes nothing.
 *
 * <p>A revision is a positive integer below 2^53. Each write of an id gives a higher one than that id has ever had in
 * the scope, even across delete and create.
 */
public interface SessionRepository {
    /**
     * Stores a new session and returns its revision.
     *
     * @throws AlreadyExistsException if the id is taken
     */
    long create(Session session);

    /** @throws CorruptRecordException if the stored session is damaged */
    Optional<StoredSession> read(String sessionId);

    /**
     * Replaces the whole session, even if nothing differs, and returns its new revision.
     *
     * @throws NotFoundException if there is no such session
     * @throws RevisionConflictException if it has any other revision than the expected one
     */
    long update(Session session, long expectedRevision);

    /**
     * Removes the session, but not its events or artifacts.
     *
     * @throws NotFoundException if there is no such session
     * @throws RevisionConflictException if it has any other revision than the expected one
     */
    void delete(String sessionId, long expectedRevision);

    /**
     * One page in {@linkplain CatalogPosition catalog order}. Filters apply before the limit.
     *
     * @throws InvalidCursorException if the cursor is plainly none
     */
    CatalogPage list(CatalogQuery query);

    /** Fast path: the session with its lists emptied. Override it to avoid loading them. */
    default Optional<StoredSession> readHead(String sessionId) {
        return read(sessionId).map(stored -> new StoredSession(stored.session().head(), stored.revision()));
    }

    /**
     * Fast path: an {@link #update} that replaces the head and adds the addition's list items after the stored ones.
     * Override it to write only what is new.
     *
     * @param addition has an array for each of the three lists, empty where it adds nothing
     */
    default long append(Session addition, long expectedRevision) {
        Optional<StoredSession> stored = read(addition.id());
        Revisions.require(addition.id(), stored.map(StoredSession::revision), expectedRevision);
        return update(stored.orElseThrow().session().plus(addition), expectedRevision);
    }

    /**
     * Fast path: the ids of the sessions whose {@linkplain Session#encode() encoded} head holds any of the texts, in any
     * order. It may name others too, and the default names all. Override it so that recovery need not read every head.
     *
     * @param texts one or more, in ASCII
     */
    default List<String> searchHeads(List<String> texts) {
        var ids = new ArrayList<String>();
        String cursor = null;
        do {
            CatalogPage page = list(CatalogQuery.first(Limits.CATALOG_PAGE).withCursor(cursor));
            page.entries().forEach(entry -> ids.add(entry.id()));
            cursor = page.nextCursor();
        } while (cursor != null);
        return ids;
    }
}
