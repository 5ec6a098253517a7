package dev.turnproof.engine.internal.session;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Retry;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The port calls that read or replace a head, which keep the cache in step. */
record Heads(Store store, Pace pace, SnapshotCache cache) {

    /**
     * After a storage error it reads back, and sends the write again if it is absent.
     *
     * @param lists as they are after the write, if they are known
     */
    Optional<Head> write(Head changed, @Nullable Transcript lists, ToLongFunction<Head> call) {
        Head stamped = Stamps.stamp(changed);
        Retry retry = pace.retry();
        StorageException doubt = null;
        while (true) {
            boolean refused = false;
            try {
                long revision = Retry.once(() -> call.applyAsLong(stamped));
                var saved = new Head(stamped.ref(), Reserve.drop(stamped.json()), revision);
                if (lists != null) {
                    cache.put(new Snapshot(saved, lists));
                }
                return Optional.of(saved);
            } catch (RevisionConflictException | NotFoundException | AlreadyExistsException e) {
                refused = true;
            } catch (StorageException e) {
                doubt = e;
            }
            if (doubt == null) {
                return Optional.empty();
            }
            Optional<Head> current = read(stamped.ref(), retry);
            if (current.isPresent() && Stamps.happened(stamped, current.get())) {
                return current;
            }
            if (refused || current.map(Head::revision).orElse(0L) != stamped.revision()) {
                if (current.isPresent() && !Stamps.wouldShow(stamped, current.get())) {
                    throw doubt;
                }
                return Optional.empty();
            }
            retry.pauseAfter(doubt);
        }
    }

    Optional<Head> read(SessionRef ref, Retry retry) {
        Optional<StoredSession> stored =
                retry.get(() -> store.sessions(ref.scope()).readHead(ref.id()));
        if (stored.isEmpty()) {
            cache.remove(ref);
        }
        return stored.map(found -> Head.of(ref, found));
    }
}
