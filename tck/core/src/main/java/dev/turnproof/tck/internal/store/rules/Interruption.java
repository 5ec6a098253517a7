package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.named;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;
import static dev.turnproof.tck.internal.store.call.SessionChange.updatedAt;

import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * The moment between the first two pages of a walk.
 *
 * @param seen a session on the first page
 * @param anchor the last one on it, which the cursor was made from
 * @param next the first one after it
 */
record Interruption(SessionProbe sessions, StoredSession seen, StoredSession anchor, StoredSession next) {
    static final List<Consumer<Interruption>> WRITES = List.of(
            at -> at.sessions.create("new", updatedAt(9)),
            at -> at.sessions.create("zzz", updatedAt(-9)),
            at -> at.sessions.delete(at.seen),
            at -> at.sessions.delete(at.anchor),
            at -> at.sessions.delete(at.next),
            at -> at.sessions.update(at.anchor, updatedAt(9)),
            at -> at.sessions.update(at.anchor, updatedAt(-9)),
            at -> at.sessions.update(at.seen, updatedAt(-9)),
            at -> at.sessions.update(at.next, pinned()),
            at -> at.sessions.update(at.next, named("renamed")));

    static Interruption after(CatalogPage page, SessionProbe sessions, List<StoredSession> all) {
        List<StoredSession> inOrder = all.stream()
                .sorted(Comparator.comparing(
                        stored -> stored.session().summary().position()))
                .toList();
        int shown = page.entries().size();
        return new Interruption(sessions, inOrder.get(0), inOrder.get(shown - 1), inOrder.get(shown));
    }
}
