package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The session port, for rules. A plain write must succeed, a {@code try} leaves the answer to the rule, and a
 * {@code check} must show exactly what was acknowledged. Ids are names, which become UUIDs where a subject needs those.
 */
public record SessionProbe(StoreProbe probe) {
    public SessionProbe {
        probe.require(Port.SESSIONS);
    }

    public SessionProbe(Trial trial) {
        this(new StoreProbe(trial));
    }

    public SessionProbe via(Via via) {
        return new SessionProbe(probe.via(via));
    }

    /** A sample that nothing has stored yet. */
    public Session sample(String name, SessionChange... changes) {
        return SessionChange.apply(probe.samples().session(probe.id(name)), changes);
    }

    public StoredSession create(String name, SessionChange... changes) {
        return create(sample(name, changes));
    }

    public StoredSession create(Session session) {
        return save(new SessionCall.Create(session));
    }

    /** Replaces the session with a new sample, so a field that the changes do not set again is gone. */
    public StoredSession update(StoredSession current, SessionChange... changes) {
        return update(current, next(current, changes));
    }

    public StoredSession update(StoredSession current, Session replacement) {
        return save(new SessionCall.Update(replacement, current.revision()));
    }

    /** Appends a new sample's head and items through the fast path. */
    public StoredSession append(StoredSession current, SessionChange... changes) {
        return save(new SessionCall.Append(next(current, changes), current.revision()));
    }

    /** Makes these changes and no other. */
    public StoredSession edit(EditRoute route, StoredSession current, SessionChange... changes) {
        return save(route.write(current.session(), current.revision(), changes));
    }

    /** Sends a session again as it is. */
    public StoreAttempt tryRepeat(EditRoute route, Session session, long expectedRevision) {
        return probe.attempt(route.write(session, expectedRevision));
    }

    public void delete(StoredSession current) {
        probe.play(new SessionCall.Delete(current.id(), current.revision()));
    }

    public StoreAttempt tryCreate(Session session) {
        return probe.attempt(new SessionCall.Create(session));
    }

    public StoreAttempt tryUpdate(Session session, long expectedRevision) {
        return probe.attempt(new SessionCall.Update(session, expectedRevision));
    }

    public StoreAttempt tryAppend(Session addition, long expectedRevision) {
        return probe.attempt(new SessionCall.Append(addition, expectedRevision));
    }

    public StoreAttempt tryDelete(String name, long expectedRevision) {
        return probe.attempt(new SessionCall.Delete(probe.id(name), expectedRevision));
    }

    public StoreAttempt tryList(CatalogQuery query) {
        return probe.attemptUnjudged(new SessionCall.Listing(query));
    }

    public void checkRead(String name) {
        probe.play(new SessionCall.Read(probe.id(name)));
    }

    public void checkRead(StoredSession stored) {
        probe.play(new SessionCall.Read(stored.id()));
    }

    public void checkHead(String name) {
        probe.play(new SessionCall.Read(probe.id(name), true));
    }

    public CatalogPage checkPage(CatalogQuery query) {
        return ((StoreReply.Page) probe.play(new SessionCall.Listing(query))).page();
    }

    public void checkWalk(CatalogQuery from) {
        probe.checkWalk(from);
    }

    public void checkList() {
        checkWalk(CatalogQuery.first(Limits.CATALOG_PAGE));
    }

    /** Has the fixture damage the session, which is then no longer judged. */
    public void damage(StoredSession stored) {
        Damage.inflict(probe, stored.id());
    }

    /** Walks the catalog in small pages and under each filter, which may or may not show the damaged session but must show all others. */
    public void checkListBeside(StoredSession damaged) {
        long lagEnds = System.nanoTime() + probe.limits().listLag().toNanos();
        while (System.nanoTime() - lagEnds < 0) {
            if (probe.execution().unlessRefuted(() -> checkEveryListBeside(damaged))) {
                return;
            }
            probe.trial().pause(Duration.ofMillis(10));
        }
        checkEveryListBeside(damaged);
    }

    private void checkEveryListBeside(StoredSession damaged) {
        List.of(1, 2, 3).forEach(limit -> checkListBeside(damaged, CatalogQuery.first(limit)));
        CatalogQuery all = CatalogQuery.first(2);
        List.of(all.withArchived(false), all.withArchived(true), all.withWorkspace(probe.id("w")))
                .forEach(filtered -> checkListBeside(damaged, filtered));
    }

    private void checkListBeside(StoredSession damaged, CatalogQuery first) {
        List<CatalogEntry> due = new ArrayList<>(probe.held().catalog(probe.scope()));
        due.removeIf(entry -> entry.id().equals(damaged.id()) || !first.matches(entry.summary()));
        CatalogQuery query = first;
        for (int pagesLeft = due.size() + 2; ; pagesLeft--) {
            StoreAttempt answer = tryList(query);
            String expected = "the next of " + new StoreReply.Page(new CatalogPage(due, null)).describe();
            answer.is(expected, answer.reply() instanceof StoreReply.Page && pagesLeft > 0);
            CatalogPage page = ((StoreReply.Page) answer.reply()).page();
            for (CatalogEntry entry : page.entries()) {
                answer.is(
                        expected,
                        entry.id().equals(damaged.id())
                                || (!due.isEmpty() && due.remove(0).equals(entry)));
            }
            if (page.nextCursor() == null) {
                answer.is(expected, due.isEmpty());
                return;
            }
            answer.is("a full page", page.entries().size() == query.limit());
            query = query.withCursor(page.nextCursor());
        }
    }

    private Session next(StoredSession current, SessionChange... changes) {
        return SessionChange.apply(probe.samples().session(current.id()), changes);
    }

    private StoredSession save(SessionCall.Save write) {
        if (!(probe.play(write) instanceof StoreReply.Revision)) {
            throw new IllegalStateException("the rule expected success, but the contract refuses " + write.describe());
        }
        return probe.held().session(probe.scope(), write.sessionId()).stored().orElseThrow();
    }
}
