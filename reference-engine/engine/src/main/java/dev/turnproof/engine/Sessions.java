package dev.turnproof.engine;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Lease;
import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The sessions of one scope. A missing one, or another scope's, is refused with {@code session_not_found}. */
public interface Sessions {
    default Conversation create(String name) {
        return create(NewSession.named(name));
    }

    /** @throws AlreadyExistsException if the id is taken */
    Conversation create(NewSession session);

    /** A session that stays out of {@link #latest()} and {@link #list()}, and goes with {@link #purgeOneOffs}. */
    Conversation createOneOff(NewSession session);

    /** Every reusable session that is not archived, in catalog order. */
    List<CatalogEntry> list();

    /** One page of reusable sessions. Only the last is short, and it may be empty. */
    default CatalogPage page(CatalogQuery query) {
        return page(query, false);
    }

    CatalogPage page(CatalogQuery query, boolean withOneOffs);

    /** The session of {@link #list()} that changed last. */
    Optional<Conversation> latest();

    /** Like {@link #readExisting}, but in a scope with no session at all it creates one with this id. */
    Optional<Conversation> read(String id);

    /** Never creates a session, so it is the one for existence and authorization checks. */
    Optional<Conversation> readExisting(String id);

    Conversation require(String id);

    /** The session with its three lists empty. They are not read, so the cost does not grow with them. */
    default Conversation requireHead(String id) {
        return require(id).withLists(List.of(), List.of(), List.of());
    }

    default Conversation rename(String id, String name) {
        return edit(id, SessionEdit.NONE.withName(name));
    }

    default Conversation pin(String id, boolean pinned) {
        return edit(id, SessionEdit.NONE.withPinned(pinned));
    }

    default Conversation archive(String id, boolean archived) {
        return edit(id, SessionEdit.NONE.withArchived(archived));
    }

    /** Applies from the next turn. */
    default Conversation updateSettings(String id, ModelSettings settings) {
        return edit(id, SessionEdit.NONE.withSettings(settings));
    }

    /** @throws dev.turnproof.api.error.RevisionConflictException if the edit names a revision and the session is at another */
    Conversation edit(String id, SessionEdit edit);

    /** An {@link #edit} that returns what {@link #requireHead} does. */
    default Conversation editHead(String id, SessionEdit edit) {
        return edit(id, edit).withLists(List.of(), List.of(), List.of());
    }

    /** Stops any run, and removes the lists, queue, events, archives, artifacts and traces. Name and settings stay. */
    Conversation reset(String id);

    Conversation reset(String id, long revision);

    /** Stops any run, and removes the session with all that {@link #reset} removes. */
    void delete(String id);

    void delete(String id, long revision);

    /**
     * Deletes the one-off sessions that are not executing and have not changed for that long, and counts them. A damaged
     * one is logged and passed over.
     */
    int purgeOneOffs(Duration age);

    /** The stored lease, even if it has lapsed. This changes nothing. */
    Optional<Lease> lease(String id);

    /** Removes the lease if that owner holds it, and returns whether it did. A run that had begun ends as lost. */
    boolean clearLease(String id, String owner);
}
